/** The bytes from `offset` on as Latin-1 text, for comparing tags. */
export function tagAt(bytes: Uint8Array, offset: number, length = 4): string {
    return String.fromCharCode(...bytes.subarray(offset, offset + length));
}

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
    return new DataView(buffer, byteOffset, byteLength);
}

export function concatenate(header: Uint8Array, body: Uint8Array): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(header.length + body.length);
    bytes.set(header);
    bytes.set(body, header.length);
    return bytes;
}
