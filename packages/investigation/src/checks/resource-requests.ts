import type { Container, PodSpec } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';

type Bound = 'requests' | 'limits';

/** A request that is left out is taken from the limit. */
export const getRequestOrLimit = (container: Container, bound: Bound, resource: string): string | undefined =>
  container[bound]?.[resource] ?? container.limits?.[resource];

const parseAmount = (container: Container, bound: Bound, resource: string): number =>
  parseQuantity(getRequestOrLimit(container, bound, resource) ?? '0');

/** A pod's effective request or limit: the sum of its running containers, or its largest init container if more. */
export function getEffectivePodResource({ containers }: PodSpec, bound: Bound, resource: string): number {
  const amounts = (isInit: boolean): number[] =>
    containers.filter(({ role }) => (role === 'init') === isInit).map((one) => parseAmount(one, bound, resource));
  return Math.max(
    amounts(false).reduce((sum, amount) => sum + amount, 0),
    ...amounts(true),
  );
}

/** The container that requests the most of a resource. */
export const findLargestRequester = ({ containers }: PodSpec, resource: string): Container | undefined =>
  containers.toSorted(
    (one, other) => parseAmount(other, 'requests', resource) - parseAmount(one, 'requests', resource),
  )[0];
