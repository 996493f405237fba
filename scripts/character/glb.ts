const COMPONENTS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const FLOAT = 5126;
const UNSIGNED_BYTE = 5121;

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

function chunk(type: string, data: Buffer, padding: string): Buffer {
    const padded = Buffer.concat([data, Buffer.from(padding.repeat(-data.length & 3))]);
    return Buffer.concat([words(padded.length), Buffer.from(type), padded]);
}

/** Gathers a glTF's binary data, and packs it with the JSON as one .glb. */
export class GlbWriter {
    private readonly accessors: object[] = [];
    private readonly bufferViews: object[] = [];
    private binary = Buffer.alloc(0);

    /** Returns the new accessor's index. */
    add(type: keyof typeof COMPONENTS, values: Float32Array | Uint8Array): number {
        const size = COMPONENTS[type];
        const columns = Array.from({ length: size }, (_, column) => values.filter((_, at) => at % size === column));
        this.bufferViews.push({ buffer: 0, byteOffset: this.binary.length, byteLength: values.byteLength });
        this.binary = Buffer.concat([this.binary, Buffer.from(values.buffer)]);
        this.accessors.push({
            bufferView: this.bufferViews.length - 1,
            componentType: values instanceof Float32Array ? FLOAT : UNSIGNED_BYTE,
            count: values.length / size,
            type,
            min: columns.map((column) => Math.min(...column)),
            max: columns.map((column) => Math.max(...column)),
        });
        return this.accessors.length - 1;
    }

    pack(gltf: object): Buffer {
        const { accessors, bufferViews, binary } = this;
        const json = JSON.stringify({ ...gltf, accessors, bufferViews, buffers: [{ byteLength: binary.length }] });
        const chunks = Buffer.concat([chunk("JSON", Buffer.from(json), " "), chunk("BIN\0", binary, "\0")]);
        return Buffer.concat([Buffer.from("glTF"), words(2, 12 + chunks.length), chunks]);
    }
}
