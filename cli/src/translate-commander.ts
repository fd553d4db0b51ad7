// Commander writes its headings and errors in English, and offers only hooks on the finished strings.
import type { Command } from 'commander';

type Phrases = [english: RegExp, chinese: string][];

const TITLES: Record<string, string> = {
  'Usage:': '用法：',
  'Arguments:': '参数：',
  'Options:': '选项：',
  'Commands:': '命令：',
};

const DESCRIPTIONS: Phrases = [
  [/\bdefault: /g, '默认：'],
  [/\bchoices: /g, '可选：'],
  [/\benv: (?=DOD_)/g, '环境变量：'],
  [/display help for command/, '显示帮助'],
  [/output the version number/, '显示版本号'],
];

const ERRORS: Phrases = [
  [/unknown option ('.*')/, '未知选项 $1'],
  [/unknown command ('.*')/, '未知命令 $1'],
  [/missing required argument ('.*')/, '缺少参数 $1'],
  [/option ('.*') argument missing/, '选项 $1 缺少值'],
  [/option ('.*') argument ('.*') is invalid\. ?/, '选项 $1 的值 $2 无效。'],
  [/command-argument value ('.*') is invalid for argument ('.*')\. ?/, '参数 $2 的值 $1 无效。'],
  [/option ('.*') cannot be used with option ('.*')/, '选项 $1 不能与 $2 同用'],
  [/too many arguments.*Expected (\d+) arguments? but got (\d+)\./, '参数过多：应为 $1 个，实际为 $2 个。'],
  [/Allowed choices are (.*)\./, '可选：$1。'],
  [/\(Did you mean (?:one of )?(.*)\?\)/, '（你是想用 $1 吗？）'],
  [/^error: /, '错误：'],
];

const replacePhrases = (english: string, phrases: Phrases): string =>
  phrases.reduce((result, [pattern, chinese]) => result.replace(pattern, chinese), english);

/** Call it before commands are added, so that they inherit it. */
export function translateCommanderToChinese(program: Command): void {
  program
    .configureHelp({
      styleTitle: (title) => TITLES[title] ?? title,
      styleDescriptionText: (description) => replacePhrases(description, DESCRIPTIONS),
    })
    .configureOutput({ outputError: (message, write) => write(replacePhrases(message, ERRORS)) });
}
