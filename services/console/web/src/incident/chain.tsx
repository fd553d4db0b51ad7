import { Fragment, type ReactNode } from 'react';
import type { Finding, IncidentDetail } from '#wire';
import { Icon } from '../parts/icon.tsx';
import { diagnosis } from '../words/diagnosis.ts';
import { terms } from '../words/terms.ts';
import { nameOf } from './resource.ts';

const MOST_NODES = 3;

/** From the thing to change, through what it disturbs, to the alerts that told of it. */
export function Chain({ finding, alerts }: { finding: Finding; alerts: IncidentDetail['alerts'] }): ReactNode {
  const box = (resource: Finding['resource']): string[] => [resource.kind, nameOf(resource)];
  const byName = new Map(alerts.map(({ name, severity }) => [name, [terms.severity[severity], name]]));
  const stages = [
    { title: diagnosis.cause, nodes: [box(finding.resource)] },
    { title: diagnosis.affects, nodes: finding.affects.map(box) },
    { title: diagnosis.raised, nodes: [...byName.values()] },
  ].filter(({ nodes }) => nodes.length > 0);

  return (
    <ol className="chain" aria-label={diagnosis.chain}>
      {stages.map(({ title, nodes }, stage) => (
        <Fragment key={title}>
          {stage > 0 && (
            <li className="link" aria-hidden="true">
              <Icon name="arrow" />
            </li>
          )}
          <li>
            <h3 className="label">{title}</h3>
            {nodes.slice(0, MOST_NODES).map(([kind, name], index) => (
              <div key={index} className={stage === 0 ? 'node bad' : 'node'}>
                <small>{kind}</small>
                {name}
              </div>
            ))}
            {nodes.length > MOST_NODES && <span className="faint">{diagnosis.more(nodes.length - MOST_NODES)}</span>}
          </li>
        </Fragment>
      ))}
    </ol>
  );
}
