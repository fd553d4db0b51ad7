import type { ReactNode } from 'react';
import { Empty } from '../parts/layout.tsx';
import { Snippet } from '../parts/text.tsx';
import { incidents } from '../words/incidents.ts';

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

export function Connect(): ReactNode {
  return (
    <Empty title={incidents.noneYet}>
      <p>{incidents.connect}</p>
      <Snippet text={RECEIVER} />
    </Empty>
  );
}
