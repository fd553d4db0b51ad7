import { describe, expect, it } from '@jest/globals';
import { findClusterConfig, findPrometheusConfig } from './clusters.ts';
import { parseConfig } from './load.ts';

describe("a cluster's Prometheus", () => {
  it("never gives one cluster another's metrics", () => {
    const config = parseConfig(`
      prometheus: {url: "http://home.example.com"}
      clusters:
        - {name: home}
        - {name: east, context: east, prometheus: {url: "http://east.example.com"}}
        - {name: west, context: west}`);
    expect(
      ['home', 'east', 'west'].map((name) => findPrometheusConfig(config, findClusterConfig(config, name))?.url),
    ).toEqual(['http://home.example.com', 'http://east.example.com', undefined]);
  });
});
