// The commands that talk to a running dod-agent through its API. Each one's code loads when it runs.
import { type Command } from 'commander';
import { type Translated, translate } from '../language.ts';
import { addDeadLetterCommands, addTokenCommands } from './admin-commands.ts';
import { addApiCommand } from './define-command.ts';
import {
  addIncidentCommands,
  addNodeCommands,
  addOnCallCommands,
  addPauseCommands,
  addSilenceCommands,
} from './incident-commands.ts';
import { addLearningCommands } from './learning-commands.ts';
import { addKnowledgeCommands, addQuestionCommands } from './question-commands.ts';
import { addRunCommands } from './run-commands.ts';

const CONNECTION_HELP = translate(
  `
It speaks to the API at DOD_URL with DOD_TOKEN. Default: the local dod up, as its admin.`,
  '\n它用 DOD_TOKEN 访问 DOD_URL 上的 API。默认：以管理员身份访问本机的 dod up。',
);

export function addApiCommands(program: Command): void {
  const add = (usage: string, description: Translated): Command =>
    addApiCommand(program, usage, description).addHelpText('afterAll', CONNECTION_HELP);
  program.commandsGroup(translate('Incidents:', '事件：'));
  addIncidentCommands(add);
  addSilenceCommands(
    add('silence', translate('Silence an incident, or the alerts that match', '静默某个事件，或匹配的告警')),
  );
  addOnCallCommands(
    add(
      'oncall',
      translate(
        'Say who is on duty; list the coming shifts, and override them',
        '查看谁在值班；列出接下来的班次，安排替班',
      ),
    ),
  );
  addNodeCommands(
    add('commands', translate('List the shell commands that wait for an admin', '列出等待管理员批准的 shell 命令')),
  );
  addPauseCommands(add('pause', translate('Stop every change that no person approved', '暂停所有未经人工批准的变更')));
  program.commandsGroup(translate('Questions and knowledge:', '问答与知识库：'));
  addQuestionCommands(add);
  addKnowledgeCommands(
    add(
      'kb',
      translate(
        'List what the knowledge base holds; add to it, search it and sync it',
        '列出知识库的内容；添加、搜索和同步',
      ),
    ),
  );
  program.commandsGroup(translate('Procedures:', '流程：'));
  addRunCommands(add);
  program.commandsGroup(translate('Learning and roll-out:', '学习与上线：'));
  addLearningCommands(add);
  program.commandsGroup(translate('Administration:', '管理：'));
  addTokenCommands(add('token', translate('Manage API tokens (admin)', '管理 API 令牌（管理员）')));
  addDeadLetterCommands(
    add(
      'dead-letters',
      translate('List the messages that could not be handled (admin)', '列出无法处理的消息（管理员）'),
    ),
  );
}
