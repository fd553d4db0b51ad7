import type { ConfigReference } from '@dod/cluster';
import { clip, compose, type Text, text } from './text.ts';

export const RULED_OUT = text('A missing ConfigMap, Secret or key', '缺少 ConfigMap、Secret 或其中的键');

export const pod = (name: string): Text => text(`Pod ${name}`, `Pod ${name} `);

function absence({ kind, name, key }: ConfigReference, keys: string[] | undefined): Text {
  const held = keys?.length ? clip(keys.join(', '), 120) : '';
  return key
    ? text(
        `${kind} ${name} has no key ${key}${held && ` (it has ${held})`}`,
        `${kind} ${name} 中没有键 ${key}${held && `（现有的键：${held}）`}`,
      )
    : text(`${kind} ${name} does not exist`, `${kind} ${name} 不存在`);
}

export function rootCause(
  who: Text,
  missing: ConfigReference,
  keys: string[] | undefined,
  variable: string | undefined,
): Text {
  const why = absence(missing, keys);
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

export const emptySubPath = (who: Text, missing: ConfigReference, keys: string[] | undefined, path: string): Text =>
  compose(
    (t) => `${t(who)} fails because ${t(absence(missing, keys))}, so its subPath mounts an empty directory at ${path}.`,
    (t) => `${t(who)}运行失败，因为 ${t(absence(missing, keys))}，其 subPath 在 ${path} 挂载的是空目录。`,
  );

export const correctSubPath = ({ kind, name, key }: ConfigReference): Text =>
  text(
    `Correct the subPath, or add the key ${key} to ${kind} ${name} and replace the pods`,
    `更正 subPath，或在 ${kind} ${name} 中添加键 ${key} 后重建 Pod`,
  );
