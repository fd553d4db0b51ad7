import { expect, it } from '@jest/globals';
import { toReleaseField } from './provenance.ts';

it.each([
  [{ 'helm.sh/revision': '7' }, 7],
  [{ 'example.com/release-revision': '12' }, 12],
  [{ 'helm.sh/revision': '{{ .Release.Revision }}' }, undefined],
  [{ 'deployment.kubernetes.io/revision': '3' }, undefined],
])("takes Helm's revision from %j", (stamp, revision) => {
  const managedFields = [{ manager: 'helm', time: new Date(), fieldsV1: { 'f:spec': {} } }];
  const { release } = toReleaseField({ annotations: { 'meta.helm.sh/release-name': 'shop', ...stamp }, managedFields });
  expect([release.name, release.revision]).toEqual(['shop', revision]);
});
