import { loadProcedures, parseConfig } from '@dod/config';
import type { AvailableProcedure } from '@dod/events';
import { beforeAll, expect, it } from '@jest/globals';
import { assignPositionalValues, parseParameterValues } from './parameter-values.ts';
import { parseProcedureIntent } from './parse-procedure-intent.ts';

let offers: AvailableProcedure[];
beforeAll(async () => {
  offers = [...(await loadProcedures(parseConfig('{}'))).values()].map(({ skill }) => ({ skill, configured: [] }));
});

/** The intent in one line, with its values in their declared order. */
function read(text: string, setUp = ['pam-deploy']) {
  const parsed = parseProcedureIntent(text, offers, setUp);
  if (parsed?.kind !== 'ask') return parsed?.kind;
  const { skill } = parsed.offer;
  const { values, unassigned, errors } = parseParameterValues(skill, parsed.rest);
  const names = Object.keys(skill.parameters);
  const wanted = names.filter((name) => skill.parameters[name]?.required && !(name in values));
  const all = { ...values, ...assignPositionalValues(skill, unassigned, wanted, []) };
  const manner = [
    parsed.isPreview && 'preview',
    parsed.intent ?? 'model',
    parsed.strategy,
    parsed.hadSecret && 'secret',
  ];
  return [...manner, ...names.map((name) => all[name]), ...errors.map(([name]) => `!${name}`)]
    .filter(Boolean)
    .join(' ');
}

const USUAL = 'deploy HET PAM Node 2.0.5';
it.each([
  ['deploy PAM Node 2.0.5 to HET', USUAL],
  ['Please deploy PAM Node version 2.0.5 to airport HET.', USUAL],
  ['can you deploy PAM Node 2.0.5 to the HET airport?', USUAL],
  ['upgrade PAM Node to 2.0.5 at HET', USUAL],
  ['deploy PAM/Node 2.0.5 on HET', USUAL],
  ['deploy HET PAM Node 2.0.5', USUAL],
  ['deploy version 2.0.5 of app PAM, module Node, to HET', USUAL],
  ['run pam-deploy airport_code=HET appName=PAM MODULE_NAME: Node version=2.0.5', USUAL],
  ['把 PAM Node 2.0.5 部署到 HET', USUAL],
  ['帮我把PAM Node 2.0.5部署到HET机场', USUAL],
  ['给HET机场部署PAM应用Node模块，版本2.0.5', USUAL],
  ['部署，机场：HET，应用：PAM，模块：Node，版本号：2.0.5', USUAL],
  ['部署 HET 机场的 PAM 应用 Node 模块 2.0.5 版本', USUAL],
  ['请部署 HET 的 PAM Node 2.0.5，包在/pkg/a.zip里', `${USUAL} /pkg/a.zip`],
  ['deploy PAM Node 2.0.5 to HET from "C:\\my files\\a.zip"', `${USUAL} C:\\my files\\a.zip`],
  ['deploy PAM Node 2.0.5 to HET, only 192.168.1.10 and 192.168.1.11', `${USUAL} 192.168.1.10,192.168.1.11`],
  ['deploy PAM Node 2.0.5 to HET ips=192.168.1.10,192.168.1.11 timeout 300', `${USUAL} 300 192.168.1.10,192.168.1.11`],
  ['deploy PAM Node 2.0.5.1 to HET, all or nothing', `${USUAL}.1 true`],
  ['deploy PAM Node 2.0.5 to HET without MCP', 'deploy script-only HET PAM Node 2.0.5'],
  ['用 MCP 把 PAM Node 2.0.5 部署到 HET', 'deploy hybrid-node-mcp HET PAM Node 2.0.5'],
  ['preview deploying PAM Node 2.0.5 to HET', `preview ${USUAL}`],
  ['preview PAM Node 2.0.5 to HET', `preview ${USUAL}`],
  ['预演一下 PAM Node 2.0.5 部署到 HET，先不要执行', `preview ${USUAL}`],
  ['deploy PAM Node from 2.0.4 to 2.0.5 at HET', 'deploy HET PAM Node !VERSION_NUMBER'],
  ['deploy PAM Node 2.0.5 to HET, the client secret is abc123', 'deploy secret HET PAM Node 2.0.5'],
  ['deploy PAM Node 2.0.5 to HET CLIENT_SECRET=[redacted:0a1b2c3d]', 'deploy secret HET PAM Node 2.0.5'],
  ['帮我部署', 'deploy'],
  ['which IPs are online at HET for PAM Node?', 'query-node-ips HET PAM Node'],
  ['查询 HET 机场 PAM Node 的在线 IP', 'query-node-ips HET PAM Node'],
  ['roll back PAM Node on 192.168.1.10 at HET', 'rollback HET PAM Node 192.168.1.10'],
  ['回滚HET机场的192.168.1.10', 'rollback HET 192.168.1.10'],
  ['ship PAM Node 2.0.5 to HET', 'model HET 2.0.5'],
  ['clear cache for cart', 'run cart'],
  ['run restart-service deployment cart in namespace shop', 'run shop cart'],
  ['run clear-cache service=Cart!', 'run !SERVICE'],
  ['how do I use pam-deploy?', 'usage'],
  ['PAM 部署脚本怎么用', 'usage'],
  ['给我脚本用法', 'usage'],
  ['生成脚本', 'usage'],
  ['部署 PAM Node 2.0.5 到 HET，不落地配置文件', 'usage'],
  ['部署 PAM Node 2.0.5 到 HET，不要动环境', `preview ${USUAL}`],
  ["deploy PAM Node 2.0.5 to HET, don't touch the environment", `preview ${USUAL}`],
  ['部署 PAM Node 2.0.5 到 HET，直接在线执行', 'deploy hybrid-node-mcp HET PAM Node 2.0.5'],
  ['用 MCP 部署 PAM Node 2.0.5 到 HET，不要生成脚本', 'deploy hybrid-node-mcp HET PAM Node 2.0.5'],
  ['离线脚本执行，部署 PAM Node 2.0.5 到 HET', 'deploy script-only HET PAM Node 2.0.5'],
  ['禁止部署 PAM Node 2.0.5 到 HET', 'doubt'],
  ['procedures', 'list'],
  ['CLIENT_SECRET=abc123', 'secret'],
  ["don't deploy PAM Node 2.0.5 to HET", 'doubt'],
  ['deploy PAM Node 2.0.5 to HET except 192.168.1.10', 'doubt'],
  ['明天把 PAM Node 2.0.5 部署到 HET', 'doubt'],
])('reads %s', (text, expected) => expect(read(text)).toBe(expected));

it.each([
  'why did the deploy fail?',
  'deploy failed again',
  'should I deploy PAM Node 2.0.5 to HET?',
  'how do I roll back a deployment?',
  'diagnose deployment/cart',
  'list pod IPs in shop',
  'what are the IPs of the cart pods?',
  '部署失败了',
  'cart 的 IP 是多少',
  '查看 cart 最近的发布',
  '为什么要回滚',
])('leaves alone: %s', (text) => expect(read(text)).toBeUndefined());

it('takes a bare verb only for a procedure that is set up', () => {
  expect(read('roll back cart', [])).toBeUndefined();
});
