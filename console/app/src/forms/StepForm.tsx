// One step, as a form made from its schema.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { operation, type Schema } from "../gateway/operations.ts";
import { isRefusal, newKey, takeStep } from "../gateway/step.ts";
import { Failure, focusTitle } from "../parts/layout.tsx";
import { head, revision, signing, sync } from "../state/connection.ts";
import { announce } from "../state/notice.ts";
import { go } from "../state/route.ts";
import { type Identity, me } from "../state/session.ts";
import { words } from "../words.ts";
import { useDraft } from "./draft.ts";
import { Fields } from "./Field.tsx";
import { fromGroup, type Group } from "./values.ts";
import { WORDING } from "./wording.ts";

const PROGRESS = { preparing: "Preparing…", signing: "Signing…", sending: "Waiting for the block…" };
/** Where the record that a step creates is shown. */
const CREATES = { agreements: /^propose_/, cases: /^(challenge|complain|report_incident|open_conflict)$/ };

export interface StepProps {
  /** The operation's id. */
  step: string;
  /** What fills the blank in its path. */
  subject?: string | number;
  /** Fields that are known, and so not asked for. */
  preset?: Record<string, unknown>;
  /** Changes the schema, where the page knows more than the gateway says. */
  refine?: (schema: Schema) => Schema;
  /** Shown above the button. */
  preview?: (values: Group) => ComponentChildren;
}

export function verbOf(step: string): string {
  return WORDING[step]?.verb ?? words(step);
}

export function StepForm(props: StepProps): VNode {
  const who = me.value;
  if (!who?.papersKey) {
    return (
      <p>
        <a href="#/account">Sign in</a> to take this step.
      </p>
    );
  }
  const key = [
    "draft",
    head.peek()?.genesis,
    who.address,
    props.step,
    props.subject,
    JSON.stringify(props.preset),
  ].join(" ");
  return <Form {...props} key={key} draftKey={key} who={who} />;
}

function Form(props: StepProps & { draftKey: string; who: Identity }): VNode {
  const { step, subject = "", preset = {}, refine, preview, draftKey, who } = props;
  const { method, path, summary, body } = operation(step);
  const { leading = [], defaults = {}, omitted } = WORDING[step] ?? {};
  const schema = refine?.(body) ?? body;
  const [draft, setDraft] = useDraft(draftKey, defaults);
  const [progress, setProgress] = useState<keyof typeof PROGRESS>();
  const [error, setError] = useState<unknown>();
  const form = useRef<HTMLFormElement>(null);

  const { values } = draft;
  const unasked = [...Object.keys(preset), ...(omitted?.(values) ?? [])];
  const asked = Object.keys(schema.properties ?? {}).filter((name) => !unasked.includes(name));
  const shown = [...new Set([...leading, ...(schema.required ?? [])])].filter((name) => asked.includes(name));
  const folded = asked.filter((name) => !shown.includes(name));
  // What a restored draft would send is never out of sight.
  const [isUnfolded, setUnfolded] = useState(folded.some((name) => values[name]));
  const fields = { schema, values, onChange: (values: Group) => setDraft({ ...draft, values }) };

  async function send(): Promise<void> {
    const typed = await fromGroup(schema, Object.fromEntries(asked.map((name) => [name, values[name]])));
    const filled = new Blob([JSON.stringify({ ...typed, ...preset })]);
    const hash = await (await signing()).hashOf(filled);
    const key = draft.sent?.[hash] ?? newKey();
    const keepKey = (key?: string) => setDraft({ values, sent: { ...draft.sent, [hash]: key } });
    keepKey(key);
    const answer = await takeStep(who, {
      method,
      path: path.replace(/\{\w+\}/, String(subject)),
      body: filled,
      key,
      onProgress: setProgress,
    }).catch((error: unknown) => {
      // Only after a refusal is the next try a new step.
      if (isRefusal(error)) keepKey(undefined);
      throw error;
    });
    setDraft();
    announce(`Done: ${verbOf(step).toLowerCase()}.`);
    // The form is about to go, and would take the focus with it.
    if (form.current?.contains(document.activeElement) ?? document.activeElement === document.body) focusTitle();
    await sync();
    revision.value++;
    const section = Object.entries(CREATES).find(([, steps]) => steps.test(step))?.[0];
    if (section) go(`/${section}/${(answer as { id: number }).id}`);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (progress) return;
    // The fields turn inert meanwhile, and so cannot hold the focus.
    form.current?.querySelector<HTMLElement>(".primary")?.focus();
    setProgress("preparing");
    setError(undefined);
    send()
      .catch(setError)
      .finally(() => setProgress(undefined));
  }

  return (
    <form ref={form} class="stack" aria-label={verbOf(step)} onSubmit={submit}>
      <p class="quiet">{summary}.</p>
      <div class="stack" inert={progress !== undefined} hidden={asked.length === 0}>
        {shown.length > 0 && <Fields {...fields} names={shown} />}
        {folded.length > 0 && (
          <details
            open={isUnfolded}
            onToggle={(it) => setUnfolded(it.currentTarget.open)}
            onInvalidCapture={(it) => (it.currentTarget.open = true)}
          >
            <summary>More options</summary>
            <Fields {...fields} names={folded} />
          </details>
        )}
      </div>
      {preview?.(values)}
      <Failure error={error} />
      <div class="buttons">
        <button class="primary" aria-disabled={progress !== undefined}>
          {verbOf(step)}
        </button>
        <span class="quiet" role="status">
          {progress && PROGRESS[progress]}
        </span>
      </div>
    </form>
  );
}
