// Jobs that fail.

import { databaseServer } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import { crashScript, cronJob, env, httpServer, job, printScript } from '../manifests.ts';
import { kubectl, waitForEvent, waitForPhase, waitForRestarts, waitSeconds } from '../steps.ts';

export const jobs: Fault[] = [
  {
    name: 'job-exhausts-retries',
    steps: [
      [
        job('reconcile', {
          script: crashScript('reading batch', 'ERROR row 88 has no account number'),
          spec: { backoffLimit: 1 },
        }),
      ],
      waitForEvent(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/reconcile', 'row 88 has no account number'],
  },
  {
    name: 'job-misses-deadline',
    steps: [[job('vacuum', { spec: { activeDeadlineSeconds: 8 } })], waitForEvent(/^DeadlineExceeded/), waitSeconds(5)],
    finds: ['job-failed', 'Job/vacuum', /deadline/i],
  },
  {
    name: 'cron-job-run-fails',
    steps: [
      [cronJob('invoices', { script: crashScript('ERROR template invoice.tmpl has no closing tag') })],
      kubectl('create', 'job', 'invoices-1', '--from=cronjob/invoices'),
      waitForEvent(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'CronJob/invoices', 'invoice.tmpl'],
  },
  {
    name: 'job-restarts-in-place',
    steps: [
      [
        job('backfill', {
          script: crashScript('reading batch 1', 'ERROR: column "tenant_id" does not exist'),
          pod: { restartPolicy: 'OnFailure' },
          spec: { backoffLimit: 6 },
        }),
      ],
      waitForRestarts('backfill'),
    ],
    finds: ['job-failed', 'Job/backfill', 'tenant_id'],
  },
  {
    name: 'migration-job-with-advice-after-the-error',
    steps: [
      [
        job('schema-upgrade', {
          spec: { backoffLimit: 1 },
          script: `${printScript('Applying 0041_add_index.sql', 'psql:0042_email.sql:3: ERROR:  could not create unique index "users_email_key"', 'DETAIL:  Key (tenant)=(7) is duplicated.', 'Rolling back', 'make: *** [Makefile:12: migrate] Error 3')}; exit 2`,
        }),
      ],
      waitForEvent(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/schema-upgrade', 'users_email_key'],
  },
  {
    name: 'cron-upload-is-denied',
    steps: [
      [
        cronJob('nightly-backup', {
          script: crashScript(
            'Dumping 14 tables',
            'Dump complete (212 MB)',
            'upload failed: ./dump.gz to s3://acme-backups/dump.gz An error occurred (AccessDenied) when calling the PutObject operation: Access Denied',
            'Cleaning up',
          ),
        }),
      ],
      kubectl('create', 'job', 'nightly-backup-manual', '--from=cronjob/nightly-backup'),
      waitForEvent(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'CronJob/nightly-backup', 'AccessDenied'],
  },
  {
    name: 'job-names-a-bad-row-before-its-totals',
    steps: [
      [
        job('import-prices', {
          script: `${printScript('reading prices.csv', 'ERROR: column "unit_cost" of relation "prices" does not exist', 'Summary: 0 imported, 1 failed', 'Import FAILED')}; exit 1`,
        }),
      ],
      waitForEvent(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/import-prices', 'unit_cost'],
  },
  {
    name: 'job-copies-from-an-absent-folder',
    steps: [
      [
        job('archive', {
          script:
            'set -x; echo "archiving $DAY"; cp -r /srv/exports/$DAY /tmp/out || { echo "ERROR: archive step failed"; exit 2; }',
          container: env({ DAY: '2027-01-01' }),
        }),
      ],
      waitForPhase('archive', 'Failed'),
      waitForEvent(/BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/archive', '/srv/exports/2027-01-01'],
  },
  {
    name: 'backup-client-is-older-than-its-server',
    steps: [
      [
        ...databaseServer('main-db', 5432, [
          '2027-01-02 09:22:00.000 UTC [61] LOG:  checkpoint complete: wrote 12 buffers (0.1%)',
        ]),
        cronJob('nightly-backup', {
          script: crashScript(
            'Starting backup of shop',
            'pg_dump: error: aborting because of server version mismatch',
            'pg_dump: detail: server version: 16.4; pg_dump version: 14.11',
            'Backup FAILED, notifying #ops',
            'removing /tmp/shop.dump',
          ),
          container: env({ PGHOST: 'main-db' }),
        }),
      ],
      kubectl('create', 'job', 'nightly-backup-29981', '--from=cronjob/nightly-backup'),
      waitForEvent(/BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'CronJob/nightly-backup', /version mismatch|14\.11/],
  },
  {
    name: 'migration-meets-duplicate-rows',
    steps: [
      [
        job('migrate', {
          script: crashScript(
            'INFO  [alembic.runtime.migration] Running upgrade 91c2 -> a7f3, unique emails',
            'Traceback (most recent call last):',
            '  File "/usr/local/lib/python3.12/site-packages/sqlalchemy/engine/default.py", line 941, in do_execute',
            '    cursor.execute(statement, parameters)',
            'sqlalchemy.exc.IntegrityError: (psycopg2.errors.UniqueViolation) could not create unique index "uq_users_email"',
            'DETAIL:  Key (email) is duplicated.',
            '',
            '[SQL: CREATE UNIQUE INDEX uq_users_email ON users (email)]',
            '(Background on this error at: https://sqlalche.me/e/20/gkpj)',
          ),
          spec: { backoffLimit: 1 },
        }),
        httpServer('users'),
      ],
      waitForEvent(/BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/migrate', 'uq_users_email'],
  },
  {
    name: 'job-tests-fail-before-their-summary',
    steps: [
      [
        job('smoke', {
          script: crashScript(
            '=== RUN   TestLogin',
            '--- PASS: TestLogin (0.21s)',
            '=== RUN   TestCheckout',
            '    checkout_test.go:44: expected status 201, got 422',
            '--- FAIL: TestCheckout (0.40s)',
            'FAIL',
            'exit status 1',
            'FAIL\texample.com/smoke\t0.634s',
          ),
        }),
      ],
      waitForEvent(/BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/smoke', /TestCheckout|got 422/],
  },
];
