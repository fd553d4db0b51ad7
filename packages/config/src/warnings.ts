import { type Language, type Text, text } from '@dod/runtime';
import type { Config } from './schema.ts';
import { listSendOnlyChannels } from './send-only-channels.ts';
import { listTeamAndAncestors } from './teams.ts';

/** SeaTalk can message anyone, and Slack those with a `slack_id`. Another channel reaches a team if it takes its pages. */
function listUnreachableMembers(config: Config): Text[] {
  if (config.seatalk) return [];
  const channels = listSendOnlyChannels(config).filter(({ kinds }) => kinds.includes('page'));
  const onSlack = config.slack ? config.users.filter((user) => user.slack_id).map((user) => user.email) : [];
  return config.teams.flatMap(({ name, rota, secondary }) => {
    const names = listTeamAndAncestors(config.teams, name).map((team) => team.name);
    if (channels.some(({ teams }) => !teams || teams.some((team) => names.includes(team)))) return [];
    const members = [rota ?? [], secondary ?? []]
      .flat()
      .flatMap((one) => [
        ...[one, ...one.layers].flatMap((rotation) => rotation.members),
        ...one.overrides.map((override) => override.email),
      ]);
    const advice = config.slack
      ? text('Give them a slack_id under users', '请在 users 下为其设置 slack_id')
      : text("Add a channel that takes the team's pages", '请添加一个接收该团队呼叫的渠道');
    return [...new Set(members)]
      .filter((email) => !onSlack.includes(email))
      .map((email) =>
        text(
          `No channel can reach ${email}, who is on the rota of ${name}. ${advice.en}.`,
          `没有渠道能联系到 ${name} 值班表上的 ${email}。${advice['zh-CN']}。`,
        ),
      );
  });
}

function listChannelWarnings(config: Config): Text[] {
  const { pagerduty, email, webhooks, seatalk, slack } = config;
  const warnings: Text[] = [];
  if (pagerduty.length > 0 && !pagerduty.some(({ signing_secret: secret }) => secret))
    warnings.push(
      text(
        'No entry under pagerduty has a signing_secret, so acknowledging in PagerDuty does not stop the escalation here.',
        'pagerduty 下没有任何一项设置 signing_secret，因此在 PagerDuty 中认领不会停止这里的升级。',
      ),
    );
  for (const { name, tls, password } of email) {
    if (tls === 'none' && password)
      warnings.push(
        text(
          `The channel ${name} has tls: none, so its password is not encrypted.`,
          `渠道 ${name} 设置了 tls: none，其密码不会加密。`,
        ),
      );
  }
  const showsPlans = seatalk || slack || webhooks.some(({ format, body }) => !format && !body);
  const hasMedium = [config, ...config.teams].some(({ autonomy }) => autonomy === 'medium');
  if (hasMedium && !showsPlans && listSendOnlyChannels(config).length > 0)
    warnings.push(
      text(
        'autonomy is medium, but medium-risk plans will wait for approval: only seatalk, slack and a webhook with no format or body start the time to object.',
        'autonomy 为 medium，但中风险方案仍会等待批准：只有 seatalk、slack 以及未设置 format 和 body 的 webhook 才会开始异议计时。',
      ),
    );
  return warnings;
}

/** Warns of settings that are valid but probably not intended. */
export function listConfigWarnings(config: Config, language: Language = 'en'): string[] {
  const warnings: Text[] = [];
  if (!config.features.enable_dod_agent) {
    warnings.push(
      text(
        'features.enable_dod_agent is false: nothing is changed and nobody is notified, in any team.',
        'features.enable_dod_agent 为 false：所有团队都不会有任何变更或通知。',
      ),
    );
  } else if (config.autonomy === 'shadow') {
    warnings.push(
      text(
        'autonomy is shadow: nothing is changed and nobody is notified, unless a team says otherwise.',
        'autonomy 为 shadow：除非团队另有设置，否则不会有任何变更或通知。',
      ),
    );
  }
  if (!config.seatalk && !config.slack && listSendOnlyChannels(config).length === 0) {
    warnings.push(
      text(
        'No notification channel is configured, so dod-agent pages nobody. Add seatalk, slack, pagerduty, email or webhooks.',
        '没有配置通知渠道，dod-agent 不会呼叫任何人。请添加 seatalk、slack、pagerduty、email 或 webhooks。',
      ),
    );
  }
  warnings.push(...listUnreachableMembers(config), ...listChannelWarnings(config));
  const spaces = new Set([config, ...config.teams].flatMap(({ knowledge_spaces: chosen }) => chosen ?? []));
  for (const { space } of config.runbooks) spaces.delete(space);
  for (const space of config.confluence?.spaces ?? []) spaces.delete(space);
  for (const space of spaces)
    warnings.push(
      text(
        `No folder under runbooks is in the knowledge space ${space}, so only dod kb add --space fills it.`,
        `runbooks 下没有目录属于知识空间 ${space}，只能用 dod kb add --space 向其中添加内容。`,
      ),
    );
  return warnings.map((warning) => warning[language]);
}
