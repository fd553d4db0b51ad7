import { composeText, type Text, text } from '@dod/runtime';

export const askWhatHappenedMessage = (id: string): Text =>
  text(
    `What really caused ${id}, and what fixed it? It will be shown the next time this happens. Answer here, like this:\ncause: the certificate had expired\nfix: renewed it and restarted the gateway`,
    `${id} 的真正原因是什么，又是如何解决的？下次再发生时会展示给值班同学。请在此回复，例如：\n原因：证书过期\n修复：更新证书并重启网关`,
  );

export const causeLineMessage = (cause: string): Text => text(`Cause: ${cause}`, `原因：${cause}`);
export const fixedByLineMessage = (fix: string): Text => text(`Fixed by: ${fix}`, `解决办法：${fix}`);

export const KNOWLEDGE_ENTRY_HEADINGS = {
  symptoms: text('Symptoms', '现象'),
  cause: text('Cause', '原因'),
  checks: text('What to check first', '先检查什么'),
  fix: text('Fix', '解决方法'),
  toldCause: text('The cause, as people told it', '处理人所述的原因'),
  toldFix: text('The fix, as people told it', '处理人所述的解决方法'),
  didNotWork: text('What did not work', '无效的处理'),
  incidents: text('Incidents', '相关事件'),
};
export const occurrenceCountMessage = (title: string, times: number): Text =>
  text(`${title}. It has happened ${times} times.`, `${title}，已发生 ${times} 次。`);
export const unconfirmedCauseMessage = (cause: string): Text =>
  text(`As diagnosed, and not confirmed by a person: ${cause}`, `来自自动诊断，未经人工确认：${cause}`);
export const UNKNOWN_CAUSE_MESSAGE = text('Not recorded.', '暂无记录。');
export const failedFixMessage = (fix: string, failed: number, runs: number): Text =>
  text(`${fix} (failed ${failed} of ${runs} runs)`, `${fix}（执行 ${runs} 次，失败 ${failed} 次）`);
export const ENTRY_BY_MODEL_MESSAGE = text(
  "A model drafted this from the record. People's own words follow its steps.",
  '本文由模型根据记录起草，处理人的原话附在步骤之后。',
);
export const SOP_BY_MODEL_MESSAGE = text(
  'A model turned those words into the steps. Check that they are the whole fix.',
  '步骤由模型根据上述说明整理，请核对它们是否构成完整的修复。',
);

export const sopUsageMessage = (title: string, id: string, fix: string): Text =>
  text(
    `It is offered when this happens again: ${title}. The steps are from what a person said of ${id}:\n\n${fix}`,
    `再次发生“${title}”时会建议执行。步骤来自处理人对 ${id} 的说明：\n\n${fix}`,
  );

export const noSuchDraftMessage = (id: number): Text => text(`There is no draft ${id}.`, `草稿 ${id} 不存在。`);
const DRAFT_STATUSES = {
  approved: text('approved', '批准'),
  rejected: text('rejected', '拒绝'),
  superseded: text('superseded', '取代'),
};
export const draftNotPendingMessage = (id: number, status: keyof typeof DRAFT_STATUSES): Text =>
  composeText(
    (t) => `Draft ${id} is already ${t(DRAFT_STATUSES[status])}.`,
    (t) => `草稿 ${id} 已被${t(DRAFT_STATUSES[status])}。`,
  );
export const reviewedByMessage = (name: string): Text => text(`${name} reviewed it.`, `审核人是 ${name}。`);
export const NOTHING_APPROVED_MESSAGE = text('Nothing was approved.', '未批准任何内容。');
export const sopNameMustStayMessage = (name: string): Text =>
  text(`Its name must stay ${name}.`, `其名称必须保持为 ${name}。`);
export const sopCannotRunMessage = (faults: string): Text =>
  text(`It could not run. ${faults}`, `该流程无法执行。${faults}`);
export const ONLY_KUBERNETES_ACTIONS_MESSAGE = text(
  'A drafted SOP can only have kubernetes actions. Save it as a file, and list that under procedures.',
  '起草的 SOP 只能包含 kubernetes 动作。请将其保存为文件，并列入 procedures。',
);
