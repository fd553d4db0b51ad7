import { type Text, text } from '@dod/runtime';
import { truncateError } from './format.ts';

export const controllerFailsMessage = (object: string, reason: string, message: string): Text =>
  text(
    `The controller of ${object} cannot act on it (${reason}): "${truncateError(message, 260)}".`,
    `${object} 的控制器无法处理它（${reason}）：“${truncateError(message, 260)}”。`,
  );

export const FIX_CONTROLLER_ERROR_ADVICE = text(
  "Correct the setting, or provide the permission or capacity, that the controller's message names",
  '根据控制器的消息更正配置，或补足其提到的权限或容量',
);
