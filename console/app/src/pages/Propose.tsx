import type { VNode } from "preact";
import { Bars } from "../charts/Bars.tsx";
import { StepForm } from "../forms/StepForm.tsx";
import { choicesOf } from "../gateway/operations.ts";
import { withQuery } from "../gateway/request.ts";
import { Card, Loaded, Tabs, Title } from "../parts/layout.tsx";
import { useResource } from "../state/resource.ts";
import { go, route } from "../state/route.ts";
import { percent, words } from "../words.ts";

interface Template {
  service: { description: string };
  quality_criteria: { dimensions: { name: string; weight: number }[] };
  escrow: { payment: { graduated_release: { tiers?: { composite_score_gte: number; release_percent: number }[] } } };
}

export function ProposePage(): VNode {
  const { query } = route.value;
  const isFile = query.get("from") === "file";
  return (
    <>
      <Title text="Propose an agreement">
        <Tabs
          label="Source"
          current={isFile ? "From a file" : "From a template"}
          links={{ "From a template": "#/propose", "From a file": "#/propose?from=file" }}
        />
      </Title>
      {isFile ? (
        <div class="card narrow">
          <StepForm step="propose_from_file" />
        </div>
      ) : (
        <FromTemplate service={query.get("template") ?? "research"} />
      )}
    </>
  );
}

function FromTemplate({ service }: { service: string }): VNode {
  const template = useResource<Template>(`/templates/${encodeURIComponent(service)}`, { changes: "fixed" });
  return (
    <div class="columns">
      <div class="card">
        <label class="field">
          Template
          <select value={service} onChange={(it) => go(withQuery("/propose", { template: it.currentTarget.value }))}>
            {choicesOf("get_template", "type").map((choice) => (
              <option value={choice}>{words(choice)}</option>
            ))}
          </select>
        </label>
        <StepForm step="propose_from_template" subject={encodeURIComponent(service)} />
      </div>
      <Card title="This template">
        <Loaded from={template}>
          {({ service, quality_criteria: { dimensions }, escrow }) => (
            <>
              <p>{service.description}.</p>
              <Bars
                title="What counts"
                bars={dimensions.map(({ name, weight }) => ({
                  label: words(name),
                  value: weight,
                  text: percent(weight),
                }))}
              />
              <Bars
                title="What a score releases"
                bars={(escrow.payment.graduated_release.tiers ?? []).map((tier) => ({
                  label: `${tier.composite_score_gte} or more`,
                  value: tier.release_percent,
                  text: `${tier.release_percent}%`,
                }))}
              />
            </>
          )}
        </Loaded>
      </Card>
    </div>
  );
}
