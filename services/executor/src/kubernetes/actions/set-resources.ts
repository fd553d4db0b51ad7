import { actionSchema, describeTarget, parseQuantity } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { V1Container } from '@kubernetes/client-node';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import type { PlainJson, PodTemplate, Workload } from '../objects.ts';
import { changePodTemplate, checkRolloutHealth } from '../workload-rollout.ts';

type SetResources = ActionOfType<'set_resources'>;

interface Amount {
  bound: 'limits' | 'requests';
  resource: string;
  from: string | null;
  to: string | null;
}

function findContainer({ spec }: PodTemplate, name: string): { list: string; container?: PlainJson<V1Container> } {
  const init = spec?.initContainers?.find((one) => one.name === name);
  if (init) return { list: 'initContainers', container: init };
  return { list: 'containers', container: spec?.containers.find((one) => one.name === name) };
}

function amountsOf(action: SetResources, container: PlainJson<V1Container> | undefined): Amount[] {
  return (['limits', 'requests'] as const).flatMap((bound) =>
    Object.entries(action[bound] ?? {}).map(([resource, to]) => ({
      bound,
      resource,
      from: container?.resources?.[bound]?.[resource] ?? null,
      to,
    })),
  );
}

/** A missing limit counts as infinite, and a missing request as zero. */
function lowers({ bound, from, to }: Amount): boolean {
  const unset = bound === 'limits' ? Infinity : 0;
  return (to === null ? unset : parseQuantity(to)) < (from === null ? unset : parseQuantity(from));
}

export const setResourcesAction: KubernetesActionDefinition<SetResources, Workload> = {
  idempotent: true,

  fields(action, { spec }) {
    const { list, container } = findContainer(spec.template, action.container);
    const path = `spec.template.spec.${list}[${action.container}].resources`;
    return Object.fromEntries(
      amountsOf(action, container).map(({ bound, resource, from }) => [`${path}.${bound}.${resource}`, from ?? 'none']),
    );
  },

  async change(context) {
    const { action, live } = context;
    const template = structuredClone(live.spec.template);
    const { container } = findContainer(template, action.container);
    const [target, name] = [describeTarget(action.target), action.container];
    if (!container)
      throw new Refusal('not_found', text(`${target} has no container ${name}.`, `${target} 没有容器 ${name}。`));

    const amounts = amountsOf(action, container);
    const undo = structuredClone(action);
    for (const { bound, resource, from, to } of amounts) {
      const { [resource]: _replaced, ...others } = container.resources?.[bound] ?? {};
      container.resources = { ...container.resources, [bound]: to === null ? others : { ...others, [resource]: to } };
      undo[bound] = { ...undo[bound], [resource]: from };
    }
    const change = await changePodTemplate(context, template);
    return { ...change, reduces: amounts.some(lowers), undo: actionSchema.safeParse(undo).data };
  },

  check: checkRolloutHealth,
};
