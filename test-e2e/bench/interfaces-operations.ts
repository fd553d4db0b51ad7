// What bench:interfaces times, in this order. `{name}` is a subject of interfaces-install.ts.

export interface TimedOperation {
  /** `dod ARGUMENTS`, `METHOD PATH`, `mcp TOOL` or `page PATH`. A path is under /api/v1 unless it begins with `//`. */
  what: string;
  /** A request's body, a tool's arguments, or a command's standard input. */
  body?: unknown;
  /** Timed only once, because a second try would fail or have nothing left to do. */
  once?: boolean;
  /** Later entries use what it makes, so it runs whichever entries are chosen. */
  setsUp?: boolean;
  /** Tells it from another entry with the same `what`. */
  variant?: string;
  gzip?: boolean;
  exitCode?: number;
}

const each = (prefix: string, list: string): TimedOperation[] =>
  list
    .trim()
    .split(/\s*[,\n]\s*/)
    .map((rest) => ({ what: `${prefix} ${rest}` }));
const post = (path: string, body: unknown = {}): TimedOperation => ({ what: `POST ${path}`, body });
const once = (command: string): TimedOperation => ({ what: `dod ${command}`, once: true });
const QUESTIONS = ['/ask', '/query', '/federation/ask', '/federation/query'];
const question = 'why is cart crashing in shop?';
/** One for each kind of answer that code gives from the database or the cluster. */
const OTHER_QUESTIONS = [
  'whats open',
  'who is on call',
  'status of INC-500',
  'has INC-500 happened before',
  'failing pods anywhere',
  'how do i fix cart in shop',
  'what is CrashLoopBackOff',
  'shop 有什么问题',
];

export const TIMED_OPERATIONS: TimedOperation[] = [
  { ...once('run pam-deploy --strategy fake --yes --params {params}'), setsUp: true },
  { ...once('kb add {library}'), setsUp: true },

  ...each(
    'GET',
    `//health, //ready, //metrics, /openapi.json, /me, /pause, /stats, /overview, /events, /audit, /tokens, /silences
    /incidents, /incidents.csv, /incidents/{long}, /incidents/{long}/notes, /incidents/{long}/observations
    /incidents/{long}/metric, /incidents/{long}/postmortem, /incidents/{past}/similar, /incidents/{past}/pattern
    /alerts, /alerts?incidentId={long}, /patterns, /noisy-alerts, /accuracy, /shadow, /drafts, /drafts/{draft}, /tunings
    /fall-backs, /commands, /commands/{command}, /dead-letters, /clusters/local, /procedures, /runs, /runs/{run}
    /runs/{run}/report, /runs/{run}/checkpoint, /runs/{run}/events, /knowledge/search?q=queue+lag, /knowledge/sources
    /knowledge/documents, /knowledge/documents/{document}, /oncall, /oncall?ahead=90d, /maintenance-windows, /suggestions
    /incidents/{long}/history, /incidents/{long}?history=all, /incidents/{long}?language=zh-CN, /silences?all=true
    /incidents/{long}/postmortem?language=zh-CN, /incidents?view=needs-person, /incidents?view=unacknowledged
    /incidents?view=mine, /incidents?q=service-123-7, /incidents?label=pod=service-123-7, /incidents?teamLike=eam-1
    /audit?actorLike=eam-1, /audit?actionLike=ack`,
  ),
  ...QUESTIONS.flatMap((path) => [{ what: `GET ${path}?q=why+is+cart+crashing` }, post(path, { question })]),
  ...OTHER_QUESTIONS.map((other) => ({ ...post('/ask', { question: other }), variant: other })),
  post('/federation/diagnose', { cluster: 'local', about: { kind: 'Deployment', namespace: 'shop', name: 'cart' } }),
  post('/replay', { autonomy: 'medium' }),

  { what: 'mcp list_incidents', body: {} },
  { what: 'mcp get_incident', body: { id: '{long}' } },
  { what: 'mcp diagnose_workload', body: { namespace: 'shop', name: 'cart' } },
  { what: 'mcp search_knowledge', body: { query: 'queue lag' } },

  ...each(
    'page',
    `/, /incidents, /incidents/{long}, /runs, /runs/{run}, /ask, /knowledge, /knowledge/{document}, /silences, /audit
    /oncall`,
  ),

  ...['ack', 'snooze', 'escalate', 'resolve', 'close'].map((act) => post(`/incidents/{open}/${act}`)),
  post('/incidents/{open}/assign', { assignee: 'member-0@team-0.example.com' }),
  post('/incidents/{planned}/approve', { planId: '{plan}' }),
  post('/incidents/{planned}/reject'),
  post('/incidents/{long}/notes', { text: 'Still looking.' }),
  post('/incidents/{past}/feedback', { verdict: 'helpful' }),
  post('/silences', { matchers: ['service="none"'], duration: '1h' }),
  post('/silences/preview', { matchers: ['replica=~"1.*"'] }),
  post('/oncall/overrides', { team: 'team-0', email: '{email}', duration: '1h' }),
  post('/tokens', { name: 'bot', role: 'viewer' }),
  post('/session', { token: '{adminToken}' }),
  post('/pause'),
  post('/knowledge/documents', { documents: '{documents}' }),
  post('/knowledge/documents/remove', { ids: ['{document}'] }),
  post('/dialogue', { text: 'deploy PAM Node 2.0.5 to HET' }),
  post('/runs/preview', '{request}'),
  post('/runs/preview/notes', '{request}'),
  post('/runs/{run}/notes'),
  post('/runs', '{request}'),
  post('/runs/resume', { checkpoint: '{checkpoint}' }),
  post('/runs/{waiting}/confirm', { questionId: '{question}', choice: 'cancel' }),
  post('/runs/{rollingBack}/rollback/confirm', { ip: '10.0.0.1', approve: false }),
  ...each(
    'POST',
    `/runs/{cancelled}/resume, /runs/{waiting}/cancel, /knowledge/sync, /commands/{command}/approve, /commands/{command}/reject
    /drafts/{draft}/approve, /drafts/{draft}/reject, /tunings/{tuning}/approve, /tunings/{tuning}/reject
    /tunings/{applied}/revert, /fall-backs/{fallBack}/lift, /dead-letters/{letter}/replay`,
  ),
  ...each(
    'DELETE',
    '/silences/{silence}, /tokens/{token}, /knowledge/documents/{document}, /oncall/overrides/{override}, /session',
  ),

  ...each(
    'dod',
    `--help, credentials, nats-users, migrate, doctor, config check {config}, audit -- {shell}, diagnose -n shop
    incidents, show {long}, approve {planned}, reject {planned}, ack {open}, snooze {open}, escalate {open}, resolve {open}
    close {open}, assign {open} member-0@team-0.example.com, silence service=none, silence list, silence end {silence}
    commands --all, commands show {command}, commands approve {command} --yes, commands reject {command}
    pause, pause status, pause lift, ask why is cart crashing, kb, kb search queue lag, kb sync
    run pam-deploy --preview --strategy fake --params {params}, runs, runs {run}, cancel {waiting}
    similar {past}, patterns, noisy, feedback {past} helpful, accuracy, shadow, replay {config}
    drafts, drafts show {draft}, drafts approve {draft}, drafts reject {draft}, fall-backs, fall-backs lift {fallBack}
    tuning, tuning approve {tuning}, tuning reject {tuning}, tuning revert {applied}
    token create bot, token list, token revoke {token}, dead-letters, dead-letters replay {letter}
    observations {long}, show {long} --json, show {long} --language zh-CN, diagnose -A, diagnose -n shop -l app=cart
    oncall, oncall shifts, oncall override {email} --team team-0 --for 1h, oncall end {override}`,
  ),
  { what: 'dod chat', body: `${question}\n` },
  { what: 'dod resume {waiting}', exitCode: 3 },
  once('kb remove {library}'),
  once('backup {backup}'),
  once('restore {savedBackup} --data-dir {newPath}'),
  once('serve console'),
  once('up'),

  // These leave work behind, which would slow whatever came after them.
  post('/incidents/ack', { ids: '{several}' }),
  post('/incidents/silence', { ids: '{several}', duration: '1h' }),
  ...['alertmanager', 'grafana', 'generic'].map((source) => post(`//webhook/${source}`, { alerts: '{alerts}' })),
  { ...post('//webhook/alertmanager', { alerts: '{alerts}' }), variant: 'gzip', gzip: true },
];
