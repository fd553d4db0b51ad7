import { replayRecording } from '@dod/cluster';
import { defaultConfig } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { createToolbox, type ToolboxOptions } from '../toolbox.ts';

export const redact = createRedactor('key');
export const clock = () => new Date('2027-03-01T10:00:00Z');

export const createTestToolbox = (options: Partial<ToolboxOptions>) =>
  createToolbox({ config: defaultConfig(), redact, clock, ...options });

export const createKubectlToolbox = (kubectl: Record<string, string>, options: Partial<ToolboxOptions> = {}) =>
  createTestToolbox({
    source: replayRecording({ kubectl }, redact, 'shop', clock()).source,
    namespace: 'shop',
    ...options,
  });
