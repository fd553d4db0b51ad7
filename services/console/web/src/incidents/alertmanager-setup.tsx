import type { ReactNode } from 'react';
import { EmptyState } from '../components/layout.tsx';
import { CodeSnippet } from '../components/links-and-snippets.tsx';
import { incidentListLabels } from '../messages/index.ts';

const RECEIVER = `route:
  routes:
    - {receiver: dod-agent, continue: true, group_wait: 1s}
    # Your own routes stay here.
    - {}
receivers:
  - name: dod-agent
    webhook_configs:
      - url: ${location.origin}/webhook/alertmanager
        send_resolved: true
        http_config:
          authorization: {credentials: INGEST_TOKEN}`;

export function AlertmanagerSetup(): ReactNode {
  return (
    <EmptyState title={incidentListLabels.noneYet}>
      <p>{incidentListLabels.connect}</p>
      <CodeSnippet text={RECEIVER} />
    </EmptyState>
  );
}
