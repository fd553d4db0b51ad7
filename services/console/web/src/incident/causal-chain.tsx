import { Fragment, type ReactNode } from 'react';
import type { Finding, IncidentDetail } from '#api-types';
import { Icon } from '../components/icon.tsx';
import { formatResourceName } from '../format.ts';
import { diagnosisLabels, enumLabels } from '../messages/index.ts';

const MAX_NODES = 3;

/** Draws the root cause, the resources that it affects, and the alerts that they raised. */
export function CausalChain({ finding, alerts }: { finding: Finding; alerts: IncidentDetail['alerts'] }): ReactNode {
  const box = (resource: Finding['resource']): string[] => [resource.kind, formatResourceName(resource)];
  const byName = new Map(alerts.map(({ name, severity }) => [name, [enumLabels.severity[severity], name]]));
  const stages = [
    { title: diagnosisLabels.cause, nodes: [box(finding.resource)] },
    { title: diagnosisLabels.affects, nodes: finding.affects.map(box) },
    { title: diagnosisLabels.raised, nodes: [...byName.values()] },
  ].filter(({ nodes }) => nodes.length > 0);

  return (
    <ol className="chain" aria-label={diagnosisLabels.chain}>
      {stages.map(({ title, nodes }, stage) => (
        <Fragment key={title}>
          {stage > 0 && (
            <li className="link" aria-hidden="true">
              <Icon name="arrow" />
            </li>
          )}
          <li>
            <h3 className="label">{title}</h3>
            {nodes.slice(0, MAX_NODES).map(([kind, name], index) => (
              <div key={index} className={stage === 0 ? 'node bad' : 'node'}>
                <small>{kind}</small>
                {name}
              </div>
            ))}
            {nodes.length > MAX_NODES && (
              <span className="muted">{diagnosisLabels.more(nodes.length - MAX_NODES)}</span>
            )}
          </li>
        </Fragment>
      ))}
    </ol>
  );
}
