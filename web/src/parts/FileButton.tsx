// A file from the reader's machine, by a button or by a drop.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  mostMebibytes: number;
  /** What reads a file of any length. */
  command: string;
  onOpen: (bytes: Uint8Array, name: string) => void;
}

/** UTF-8, or what a byte order mark says. */
export function decoded(bytes: Uint8Array): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[bytes.subarray(0, 2).join()]).decode(bytes);
}

/** Text has no control characters but those of its layout. */
export const isText = (text: string) => !/[^\P{Cc}\t\n\r\f]/u.test(text);

/** With children, a file may also be dropped on them. */
export function FileButton({
  label,
  mostMebibytes,
  command,
  onOpen,
  children,
}: Props & { children?: ComponentChildren }) {
  const [fault, setFault] = useState<string>();
  const open = async (files?: FileList | null) => {
    const file = files?.[0];
    if (!file) return;
    if (files.length > 1) return setFault("Drop one file at a time.");
    if (file.size > mostMebibytes << 20)
      return setFault(`That file is over ${mostMebibytes} MiB. For a larger one, run ${command}.`);
    const bytes = await file.arrayBuffer().catch(() => undefined);
    setFault(bytes ? undefined : "That file cannot be read.");
    if (bytes) onOpen(new Uint8Array(bytes), file.name);
  };
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") void open(event.dataTransfer.files);
  };
  return (
    <div class="with-file" onDragOver={drop} onDrop={drop}>
      {children}
      <label class="file">
        <input
          type="file"
          onChange={({ currentTarget }) => {
            void open(currentTarget.files);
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
