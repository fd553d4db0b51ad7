import { describe, expect, it } from '@jest/globals';
import { ago, object } from '../../testing/builders.ts';
import { buildMemoryQuery } from './kubelet-promql.ts';

describe('buildMemoryQuery', () => {
  it('keeps a label value inside its quotes', () => {
    const expression = buildMemoryQuery(object('Pod', 'a"} or up{b="\\\n'), 'api', ago(30), ago(0));
    expect(expression).toContain(String.raw`{namespace="shop",pod="a\"} or up{b=\"\\\n",container="api"}`);
  });
});
