import { expect, it } from '@jest/globals';
import { findAlertSubject } from './alert-subject.ts';
import { findMappedWorkload } from './workload-mappings.ts';

const scraped = {
  namespace: 'operators',
  pod: 'controller-7d9f8b6c54-x2k4p',
  service: 'controller',
  exported_namespace: 'shop',
};

it.each([
  [{ alertname: 'CertManagerCertNotReady', name: 'main' }, 'Certificate'],
  [{ alertname: 'Expiring', name: 'main', issuer_name: 'acme' }, 'Certificate'],
  [{ alertname: 'RolloutDegraded', name: 'main', phase: 'Degraded' }, 'Rollout'],
  [{ alertname: 'AppUnhealthy', name: 'main', health_status: 'Degraded' }, 'Application'],
  [{ alertname: 'NotReady', name: 'main', customresource_kind: 'GitRepository' }, 'GitRepository'],
  [{ alertname: 'ScalerErrors', scaledObject: 'main' }, 'ScaledObject'],
  [{ alertname: 'SyncFailing', name: 'main', job: 'external-secrets-metrics' }, 'ExternalSecret'],
])("an operator's alert is about its object, and not its pod (%#)", (labels, kind) => {
  expect(findAlertSubject({ ...scraped, ...labels })).toEqual({ kind, namespace: 'shop', name: 'main' });
});

it("an unknown operator's pod is not looked for in the object's namespace", () => {
  expect(findAlertSubject({ ...scraped, alertname: 'WidgetBroken', name: 'main' })).toBeUndefined();
});

it('the first mapping that applies names the workload', () => {
  const mappings = [
    { matchers: ['alertname="OrdersLow"'], workload: 'checkout', namespace: 'shop' },
    { matchers: [], workload_label: 'component' },
  ];
  const find = (labels) => findMappedWorkload(mappings, labels);
  expect(find({ alertname: 'OrdersLow', component: 'cart' })).toEqual({
    kind: 'Workload',
    namespace: 'shop',
    name: 'checkout',
  });
  expect(find({ component: 'cart', namespace: 'eu' })).toEqual({ kind: 'Workload', namespace: 'eu', name: 'cart' });
  expect(find({ component: 'cart' })).toBeUndefined();
});
