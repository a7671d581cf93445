// A file from the reader's machine, by a button or by a drop.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  mostMebibytes: number;
  /** What reads a file of any length. */
  command: string;
  onOpen: (bytes: Uint8Array) => void;
}

/** UTF-8, or what a byte order mark says. */
export function decoded(bytes: Uint8Array): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[bytes.subarray(0, 2).join()]).decode(bytes);
}

/** Text has no control characters but those of its layout. */
export const isText = (text: string) => !/[^\P{Cc}\t\n\r\f]/u.test(text);

export const base64Of = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

type Limits = Pick<Props, "mostMebibytes" | "command">;

/** The bytes of the one file, or a sentence that says why there are none. */
export async function readOne([file, ...others]: File[], { mostMebibytes, command }: Limits) {
  if (!file || others.length > 0) return "Drop one file at a time.";
  if (file.size > mostMebibytes << 20)
    return `That file is over ${mostMebibytes} MiB. For a larger one, run ${command}.`;
  return file.arrayBuffer().then(
    (bytes) => new Uint8Array(bytes),
    () => "That file cannot be read.",
  );
}

/** Handles both `dragover` and `drop`. */
export const dropOf = (onFiles: (files: File[]) => unknown) => (event: DragEvent) => {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") onFiles([...event.dataTransfer.files]);
};

/** With children, a file may also be dropped on them. */
export function FileButton({ label, onOpen, children, ...limits }: Props & { children?: ComponentChildren }) {
  const [fault, setFault] = useState<string>();
  const open = async (files: File[]) => {
    if (files.length === 0) return;
    const read = await readOne(files, limits);
    setFault(typeof read === "string" ? read : undefined);
    if (typeof read !== "string") onOpen(read);
  };
  const drop = dropOf(open);
  return (
    <div class="with-file" onDragOver={drop} onDrop={drop}>
      {children}
      <label class="file">
        <input
          type="file"
          onChange={({ currentTarget }) => {
            void open([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
        {label}
      </label>
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}
