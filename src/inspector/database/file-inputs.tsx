import { Button } from "@babylonjs/inspector";
import { tokens } from "@fluentui/react-components";
import { ArrowUploadRegular, FolderAddRegular } from "@fluentui/react-icons";
import { useRef, useState, type ReactElement, type ReactNode } from "react";

import { droppedFilesAsync, pickedFiles, type IDroppedFile } from "./dropped-files.js";
import { useView } from "./fields.js";
import type { INotice } from "./view-state.js";

type TakeFiles = (files: IDroppedFile[]) => Promise<INotice | void>;

export function DropZone({ onFiles, children, ...marks }: { onFiles: TakeFiles; children: ReactNode }): ReactElement {
    const view = useView();
    const [isOver, setOver] = useState(false);
    return (
        <div
            {...marks}
            style={{ outline: isOver ? `2px dashed ${tokens.colorBrandStroke1}` : undefined, outlineOffset: -2 }}
            onDragOver={(event) => {
                event.preventDefault();
                event.stopPropagation();
                setOver(true);
            }}
            onDragLeave={() => setOver(false)}
            onDrop={(event) => {
                event.preventDefault();
                event.stopPropagation();
                setOver(false);
                view.attempt(() => droppedFilesAsync(event.dataTransfer).then(onFiles));
            }}
        >
            {children}
        </div>
    );
}

export function Upload({ isFolder, onFiles }: { isFolder?: boolean; onFiles: TakeFiles }): ReactElement {
    const view = useView();
    const input = useRef<HTMLInputElement>(null);
    return (
        <>
            <Button
                appearance="subtle"
                title={isFolder ? "Add a folder of recordings" : "Add recordings"}
                icon={isFolder ? FolderAddRegular : ArrowUploadRegular}
                onClick={() => input.current?.click()}
            />
            <input
                ref={input}
                type="file"
                hidden
                multiple
                data-foley={isFolder ? "upload-folder" : "upload-clips"}
                {...(isFolder ? { webkitdirectory: "" } : { accept: "audio/*" })}
                onChange={({ target }) => {
                    const files = pickedFiles(target.files ?? []);
                    target.value = "";
                    view.attempt(() => onFiles(files));
                }}
            />
        </>
    );
}
