// The private part of a case: its finding and papers, for those who may read them.

import type { VNode } from "preact";
import type { Case, Finding, Page, Paper } from "../gateway/views.ts";
import { Card, Loaded } from "../parts/layout.tsx";
import { PaperView } from "../parts/Paper.tsx";
import { Meter } from "../charts/Bars.tsx";
import { useResource } from "../state/resource.ts";
import { me } from "../state/session.ts";
import { capital, count, percent } from "../words.ts";

/** Short prose, which shows without being asked for. */
const PLEADINGS = ["statement", "question", "terms", "motion", "objection"];

export function CaseFile({ record }: { record: Case }): VNode {
  const options = { isPrivate: true, changes: "at any time" } as const;
  const { value, error } = useResource<Page<Paper>>(me.value?.papersKey && `/cases/${record.id}/papers`, options);
  const isPleading = ({ kind, item }: Paper) => PLEADINGS.includes(kind) || item === record.ruling?.reasons;
  const rank = (paper: Paper) => (!paper.is_readable ? 2 : isPleading(paper) ? 0 : 1);
  const papers = value?.items.toSorted((one, other) => rank(one) - rank(other)) ?? [];
  const readable = papers.filter((paper) => paper.is_readable);
  const finding = readable.findLast(({ kind }) => ["preliminary", "finding"].includes(kind));
  return (
    <>
      {record.finding && (
        <Card title="Finding">
          {finding ? <FindingView key={finding.item} id={record.id} /> : <p>{capital(record.finding)}.</p>}
          {record.review && (
            <p class="inset">
              <strong>Reviewed.</strong> A person puts {record.review.respondent_fault}% of the fault on the respondent
              and {record.review.claimant_fault}% on the claimant, with {record.review.confidence}% confidence
              {record.review.is_clear_breach && ", and finds a clear breach"}.
            </p>
          )}
        </Card>
      )}
      <Card title="Papers">
        {readable.length > 0 ? (
          <div>
            {papers.map((paper) => (
              <PaperView key={`${paper.item} ${paper.author}`} paper={paper} startsOpen={isPleading(paper)} />
            ))}
          </div>
        ) : (
          <p class="quiet">
            {me.value?.papersKey && !value && !error
              ? "Loading…"
              : "Papers are private to the parties and the judges, and none has been handed to you."}
          </p>
        )}
      </Card>
    </>
  );
}

function FindingView({ id }: { id: number }): VNode {
  const finding = useResource<Partial<Finding>>(`/cases/${id}/finding`, { isPrivate: true, changes: "fixed" });
  return (
    <Loaded from={finding}>
      {(it) =>
        isFromLogs(it) ? (
          <Suspects {...it} />
        ) : (
          <p>The claimant brought it from another engine. It is among the papers.</p>
        )
      }
    </Loaded>
  );
}

function isFromLogs(finding: Partial<Finding>): finding is Finding {
  return [finding.suspects, finding.assessment?.key_events].every(Array.isArray) && !!finding.evidence_summary;
}

function Suspects({ assessment, suspects, evidence_summary }: Finding): VNode {
  return (
    <>
      <p>
        From {count(evidence_summary.total_evidence_items, "record")}, the run's outcome is{" "}
        <strong>{assessment.outcome}</strong>
        {assessment.inconclusive && ", and its cause is inconclusive"}.{" "}
        <span class="quiet">This is a machine's advice.</span>
      </p>
      <ol class="flows" aria-label="Suspects">
        {suspects.map(({ agent_id, step, confidence, reason }) => (
          <li>
            <b>{agent_id}</b> <small class="quiet">step {step}</small> <span>{percent(confidence)} confidence</span>
            <Meter value={confidence} max={1} />
            <small class="quiet full">{reason}</small>
          </li>
        ))}
      </ol>
      <details>
        <summary>Key events</summary>
        <ol class="history">
          {assessment.key_events.map(({ step, agent_id, action, notes }) => (
            <li>
              <b>{agent_id}</b> {action}
              <small class="quiet">
                Step {step}
                {notes && `: ${notes}`}
              </small>
            </li>
          ))}
        </ol>
      </details>
    </>
  );
}
