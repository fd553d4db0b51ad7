import { AskPage } from '../ask/page.tsx';
import { AuditPage } from '../audit/page.tsx';
import { IncidentPage } from '../incident/page.tsx';
import { IncidentsPage } from '../incidents/page.tsx';
import { DocumentPage } from '../knowledge/document-page.tsx';
import { KnowledgePage } from '../knowledge/page.tsx';
import { OnCallPage } from '../on-call/page.tsx';
import { OverviewPage } from '../overview/page.tsx';
import { RunsPage } from '../runs/page.tsx';
import { RunPage } from '../runs/run-page.tsx';
import { SilencesPage } from '../silences/page.tsx';

/** The sidebar, in its order. `g` and then `key` opens a page. */
export const SIDEBAR_PAGES = [
  { name: 'overview', path: '/', key: 'o', component: OverviewPage },
  { name: 'incidents', path: '/incidents', key: 'i', component: IncidentsPage },
  { name: 'runs', path: '/runs', key: 'r', component: RunsPage },
  { name: 'ask', path: '/ask', key: 'q', component: AskPage },
  { name: 'knowledge', path: '/knowledge', key: 'k', component: KnowledgePage },
  { name: 'silences', path: '/silences', key: 's', component: SilencesPage },
  { name: 'onCall', path: '/oncall', key: 'd', component: OnCallPage },
  { name: 'audit', path: '/audit', key: 'l', component: AuditPage },
] as const;

export const DETAIL_PAGES = [
  { path: '/incidents/:id', component: IncidentPage },
  { path: '/runs/:id', component: RunPage },
  { path: '/knowledge/:id', component: DocumentPage },
];
