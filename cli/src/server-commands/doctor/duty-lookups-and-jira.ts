import type { Config } from '@dod/config';
import { callJira } from '@dod/notifier';
import { fetchOnCallEmail } from '@dod/teams';
import { translate } from '../../language.ts';
import { type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

/** Each team's look-up of who is on duty, and each Jira project. Nothing is written. */
export function checkDutyLookupsAndJira({ teams, jira }: Config): Promise<DoctorCheckResult>[] {
  const lookUps = teams.flatMap(({ name, duty_lookup: lookup }) =>
    lookup
      ? [
          runDoctorCheck(
            translate(`duty ${name}`, `值班 ${name}`),
            translate('Check its duty_lookup.', '请检查它的 duty_lookup。'),
            async () =>
              translate(
                `${await fetchOnCallEmail(name, lookup)} is on duty`,
                `${await fetchOnCallEmail(name, lookup)} 正在值班`,
              ),
          ),
        ]
      : [],
  );
  if (!jira) return lookUps;
  const projects = new Set([jira.project, ...teams.flatMap(({ jira_project: project }) => project ?? [])]);
  const checks = [...projects].map((project) =>
    runDoctorCheck(
      `jira ${project}`,
      translate(
        'Check the url, email, token and project under jira.',
        '请检查 jira 下的 url、email、token 和 project。',
      ),
      async () => {
        await callJira(jira, `project/${encodeURIComponent(project)}`);
        return translate('connected, and can see the project', '已连接，可以看到该项目');
      },
    ),
  );
  return [...lookUps, ...checks];
}
