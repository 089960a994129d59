import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { download } from "../download.ts";
import type { Content, Paper } from "../gateway/views.ts";
import { inWords, SALT } from "../prose.ts";
import { useResource } from "../state/resource.ts";
import { words } from "../words.ts";
import { Loaded } from "./layout.tsx";
import { nameOf } from "./values.tsx";

const LONGEST_SHOWN = 20_000;

/** A paper, which is fetched when it is opened, and shown only as text. */
export function PaperView({ paper, startsOpen = false }: { paper: Paper; startsOpen?: boolean }): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const path = isOpen && paper.is_readable && `/papers/${paper.item}`;
  const content = useResource<Content>(path, { isPrivate: true, changes: "fixed" });
  const title = words(paper.kind) + (paper.author ? ` from ${nameOf(paper.author)}` : "");
  if (!paper.is_readable) return <p class="paper quiet">{title}: not handed to you</p>;
  const save = ({ text, base64 = "" }: Content) =>
    download(
      `${paper.kind}-${paper.item.slice(2, 14)}`,
      text ?? Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)),
    );
  return (
    <details class="paper" open={isOpen} onToggle={(it) => setOpen(it.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && (
        <Loaded from={content}>
          {(it) => (
            <>
              {it.text === undefined ? <p class="quiet">This is not text.</p> : <Excerpt text={it.text} />}
              {!SALT.test(it.text ?? "") || it.text!.length > LONGEST_SHOWN ? (
                <button class="small" aria-label={`Download ${title}`} onClick={() => save(it)}>
                  Download
                </button>
              ) : null}
            </>
          )}
        </Loaded>
      )}
    </details>
  );
}

export function Excerpt({ text }: { text: string }): VNode {
  const shown = inWords(text);
  return (
    <>
      <blockquote class={/^\s*[[{]/.test(shown) ? "code" : undefined} tabIndex={0} dir="auto">
        {shown.slice(0, LONGEST_SHOWN)}
      </blockquote>
      {shown.length > LONGEST_SHOWN && <p class="quiet">This is only its start. Download it to read the rest.</p>}
    </>
  );
}
