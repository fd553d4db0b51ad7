import type { Config } from '@dod/config';
import { callJira } from '@dod/notifier';
import { fetchOnCallEmail } from '@dod/teams';
import { type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

/** Each team's look-up of who is on duty, and each Jira project. Nothing is written. */
export function checkDutyLookupsAndJira({ teams, jira }: Config): Promise<DoctorCheckResult>[] {
  const lookUps = teams.flatMap(({ name, duty_lookup: lookup }) =>
    lookup
      ? [
          runDoctorCheck(
            `duty ${name}`,
            'Check its duty_lookup.',
            async () => `${await fetchOnCallEmail(name, lookup)} is on duty`,
          ),
        ]
      : [],
  );
  if (!jira) return lookUps;
  const projects = new Set([jira.project, ...teams.flatMap(({ jira_project: project }) => project ?? [])]);
  const checks = [...projects].map((project) =>
    runDoctorCheck(`jira ${project}`, 'Check the url, email, token and project under jira.', async () => {
      await callJira(jira, `project/${encodeURIComponent(project)}`);
      return 'connected, and can see the project';
    }),
  );
  return [...lookUps, ...checks];
}
