import type { Pod } from '@dod/cluster';
import { compose, type Text, text } from './text.ts';

function holder(rival: string | undefined, { spec, node }: Pod): Text {
  if (rival) return text(` by container ${rival} of the same pod`, `同一 Pod 中的容器 ${rival} `);
  return spec?.hostNetwork
    ? text(` on node ${node}, whose network it shares`, `节点 ${node} 上的其他进程`)
    : text('', '');
}

export const rootCause = (who: Text, port: number | undefined, rival: string | undefined, pod: Pod): Text =>
  compose(
    (t) =>
      `${t(who)} cannot listen on ${port ? `port ${port}` : 'its port'}: the address is already in use${t(holder(rival, pod))}.`,
    (t) => `${t(who)}无法监听端口${port ? ` ${port}` : ''}：该地址已被${t(holder(rival, pod))}占用。`,
  );

export const ADVICE = text(
  'Give one of the two listeners another port, or remove the one that is not needed',
  '为其中一个监听者更换端口，或移除不需要的那个',
);
