import { formatPlan } from '@dod/procedures';
import { expect, it } from '@jest/globals';
import { parseFixSteps } from './parse-fix-steps.ts';

const cart = { kind: 'Deployment', namespace: 'shop', name: 'cart' };

it.each([
  ['Restarted cart.', 'Restart Deployment shop/cart'],
  [
    'I scaled it up to 5 replicas and then restarted the pods',
    'Scale Deployment shop/cart to 5; Restart Deployment shop/cart',
  ],
  ['把cart扩容到6个副本，然后重启了服务', 'Scale Deployment shop/cart to 6; Restart Deployment shop/cart'],
  [
    '1. `kubectl -n data rollout restart sts/redis`\r\n2. kubectl rollout status sts/redis -n data\r\n3. kubectl scale deploy cart --replicas=3',
    'Restart StatefulSet data/redis; Scale Deployment shop/cart to 3',
  ],
  [
    'ran kubectl set resources deployment/cart -c app --limits=memory=512Mi',
    'Set the memory limit to 512Mi for container app of Deployment shop/cart',
  ],
])('finds the steps of %j', (text, expected) => {
  expect(formatPlan({ actions: parseFixSteps(text, cart) ?? [] }).en).toBe(expected);
});

it.each([
  'renewed the certificate and restarted cart',
  'restarted redis',
  'did not restart cart',
  'restarting cart did not help',
  'kubectl rollout restart deploy/cart --context other',
  'kubectl scale deploy/cart',
  'kubectl delete pvc data-0',
  'kubectl get pods -o name | xargs kubectl delete; restarted cart',
  'kubectl get pods',
])('finds no clear steps in %j', (text) => expect(parseFixSteps(text, cart)).toBeUndefined());
