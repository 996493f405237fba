/** A file that the user has dropped or picked. */
export interface IDroppedFile {
    /** From the dropped folder, that folder's name included; for a loose file, its name. */
    readonly path: string;
    readonly file: File;
}

const AUDIO_NAME = /\.(wav|wave|ogg|oga|opus|mp3|flac|m4a|aac|webm|aiff?|caf)$/i;

/** Packs hold licences and pictures too, and macOS leaves a "._" twin beside each file. */
export function isAudio({ file }: IDroppedFile): boolean {
    return !file.name.startsWith(".") && (AUDIO_NAME.test(file.name) || file.type.startsWith("audio/"));
}

export function pickedFiles(files: ArrayLike<File>): IDroppedFile[] {
    return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Call it during the drop event: the browser empties `transfer` afterwards. */
export async function droppedFilesAsync(transfer: DataTransfer): Promise<IDroppedFile[]> {
    const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    return hasFolder ? (await Promise.all(entries.map(filesUnderAsync))).flat() : pickedFiles(transfer.files);
}

async function filesUnderAsync(entry: FileSystemEntry): Promise<IDroppedFile[]> {
    if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        return [{ path: entry.fullPath.replace(/^\//, ""), file }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const files: IDroppedFile[] = [];
    // A reader gives a hundred entries at a time.
    for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
        if (batch.length === 0) {
            return files;
        }
        files.push(...(await Promise.all(batch.map(filesUnderAsync))).flat());
    }
}
