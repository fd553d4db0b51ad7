import { describe, expect, it } from '@jest/globals';
import { parseQuestion } from './parse-question.ts';

describe('a question about what is wrong', () => {
  it.each([
    ['what is wrong in shop?', { namespace: 'shop', subject: undefined }],
    ["What's wrong with the cart service in namespace shop", { namespace: 'shop', subject: 'cart' }],
    ['Why is cart crashing?', { subject: 'cart' }],
    ['why won’t cart start', { subject: 'cart' }],
    ['is cart ok?', { subject: 'cart' }],
    ['is anything broken in the cluster?', { namespace: undefined, subject: undefined, names: [] }],
    ['diagnose shop/cart', { path: 'shop/cart' }],
    ['我的集群有什么问题', { names: [] }],
    ['shop 命名空间有什么问题？', { namespace: 'shop', subject: undefined }],
    ['为什么ｃａｒｔ一直重启？', { subject: 'cart' }],
    ['cart 怎么了', { subject: 'cart' }],
    ['why?', { isFollowUp: true }],
  ])('%s', (question, expected) => {
    expect(parseQuestion(question)).toMatchObject({ isDiagnosis: true, listing: undefined, ...expected });
  });
});

describe('a question that a list answers', () => {
  it.each([
    ['which pods are not ready?', 'Pod', 'unready'],
    ["Which pods aren't running in shop", 'Pod', 'unready'],
    ['how many pods are running?', 'Pod', 'ready'],
    ['any pods pending?', 'Pod', 'pending'],
    ['which pods keep restarting', 'Pod', 'restarting'],
    ['list pods in all namespaces', 'Pod', 'all'],
    ['how many nodes are there?', 'Node', 'all'],
    ['show unhealthy deployments', 'Deployment', 'unready'],
    ['哪些 pod 没有就绪？', 'Pod', 'unready'],
    ['shop 命名空间有多少个pod', 'Pod', 'all'],
    ['有没有异常的节点', 'Node', 'unready'],
    ['有哪些命名空间', 'Namespace', 'all'],
  ])('%s', (question, kind, filter) => expect(parseQuestion(question).listing).toEqual({ kind, filter }));

  it('keeps a condition that it cannot apply among the names', () => {
    expect(parseQuestion('which pods use the most memory?').names).toContain('memory');
  });
});

it.each([
  'what is CrashLoopBackOff?',
  'how do I fix a failing probe?',
  'why is the sky blue?',
  'restart cart',
  'which nodes are the pods on?',
  '查询下本机的cpu和memory使用率',
  '哪些 pod 占用内存最多',
  '什么是就绪探针',
])('leaves "%s" open', (question) => {
  expect(parseQuestion(question)).toMatchObject({ isDiagnosis: false, listing: undefined });
});
