// Builds the write for an action and checks it with a server-side dry run. Both previews and runs use it.
import { isDeepStrictEqual } from 'node:util';
import { type Action, describeTarget, formatAction } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionContext, DesiredChange, SingleObjectAction } from './action-definition.ts';
import { getActionDefinition } from './actions/index.ts';
import type { KubernetesClient } from './client.ts';
import { createMergePatch } from './diff.ts';
import { FIELD_MANAGER } from './field-ownership.ts';
import { type KubeObject, objectApiPath } from './objects.ts';

export interface ActionDryRunResult extends ActionContext<Action, KubeObject>, DesiredChange<KubeObject> {
  priors: Record<string, string>;
  /** The object as the server would store it, or null for an eviction. */
  expected: KubeObject | null;
  /** Makes the change, if the object is still the very one that was read. */
  commit(): Promise<KubeObject | null>;
}

async function write(
  { api, action, live }: ActionContext<Action, KubeObject>,
  { desired, subresource }: DesiredChange<KubeObject>,
  dryRun: boolean,
): Promise<KubeObject | null> {
  const { name, namespace, uid, resourceVersion } = live.metadata;
  // A dry run must not fail only because the status moved.
  const preconditions = dryRun ? { uid } : { uid, resourceVersion };
  const query = { fieldManager: FIELD_MANAGER, ...(dryRun && { dryRun: 'All' }) };
  const path = objectApiPath(action.target);
  if (desired) {
    const patch = createMergePatch(live, desired);
    return api.send(
      'PATCH',
      subresource ? `${path}/${subresource}` : path,
      { ...patch, metadata: { ...(patch.metadata as object), ...preconditions } },
      query,
    );
  }
  // Unlike a plain deletion, an eviction respects disruption budgets.
  const deleteOptions = { preconditions, ...(dryRun && { dryRun: ['All'] }) };
  const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace }, deleteOptions };
  await api.send('POST', `${path}/eviction`, eviction, query);
  return null;
}

/** Refuses a target that is gone or is being deleted. */
export async function fetchLiveTargetOrRefuse(api: KubernetesClient, action: Action): Promise<KubeObject> {
  const live = await api.get<KubeObject>(objectApiPath(action.target));
  const target = describeTarget(action.target);
  if (!live) throw new Refusal('not_found', text(`${target} does not exist.`, `${target} 不存在。`));
  if (live.metadata.deletionTimestamp)
    throw new Refusal('not_found', text(`${target} is being deleted.`, `${target} 正在被删除。`));
  return live;
}

export async function dryRunAction(
  api: KubernetesClient,
  action: SingleObjectAction,
  at: Date,
): Promise<ActionDryRunResult> {
  const definition = getActionDefinition(action);
  const live = await fetchLiveTargetOrRefuse(api, action);
  const context = { api, action, live };
  const change = await definition.change(context, at);
  const expected = await write(context, change, true);
  const listContent = (object: KubeObject): unknown[] => [object.spec, object.data, definition.fields(action, object)];
  if (expected && isDeepStrictEqual(listContent(expected), listContent(live))) {
    const what = formatAction(action);
    throw new Refusal('conflict', text(`"${what.en}" would change nothing.`, `“${what['zh-CN']}”不会带来任何变化。`));
  }
  const priors = definition.fields(action, live);
  return { ...context, ...change, priors, expected, commit: () => write(context, change, false) };
}
