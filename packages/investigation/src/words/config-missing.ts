import type { ConfigReference } from '@dod/cluster';
import { clip, compose, type Text, text } from './text.ts';

export const RULED_OUT = text('A missing ConfigMap, Secret or key', '缺少 ConfigMap、Secret 或其中的键');

export const pod = (name: string): Text => text(`Pod ${name}`, `Pod ${name} `);

export function rootCause(
  who: Text,
  { kind, name, key }: ConfigReference,
  keys: string[] | undefined,
  variable: string | undefined,
): Text {
  const held = keys?.length ? clip(keys.join(', '), 120) : '';
  const why = key
    ? text(
        `${kind} ${name} has no key ${key}${held && ` (it has ${held})`}`,
        `${kind} ${name} 中没有键 ${key}${held && `（现有的键：${held}）`}`,
      )
    : text(`${kind} ${name} does not exist`, `${kind} ${name} 不存在`);
  return compose(
    (t) => `${t(who)} cannot start because ${t(why)}${variable ? `; the variable ${variable} refers to it` : ''}.`,
    (t) => `${t(who)}无法启动，因为 ${t(why)}${variable ? `；环境变量 ${variable} 引用了它` : ''}。`,
  );
}

export const unreadable = (who: Text, { kind, name, key }: ConfigReference): Text =>
  compose(
    (t) =>
      `${t(who)} cannot start because it cannot get ${key ? `the key ${key}` : 'what it needs'} from ${kind} ${name}.`,
    (t) => `${t(who)}无法启动，因为无法从 ${kind} ${name} 获取${key ? `键 ${key}` : '所需内容'}。`,
  );

export const advice = ({ kind, name, key }: ConfigReference, namespace: string): Text =>
  text(
    `${key ? `Add the key ${key} to` : 'Create'} ${kind} ${namespace}/${name}, or correct the reference to it. The pod then starts by itself`,
    `${key ? `在 ${kind} ${namespace}/${name} 中添加键 ${key}` : `创建 ${kind} ${namespace}/${name}`}，或更正对它的引用。之后 Pod 会自行启动`,
  );
