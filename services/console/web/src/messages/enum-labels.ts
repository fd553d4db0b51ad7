// Labels for the API's enum values.
import { translate } from '../language.ts';

export const enumLabels = {
  state: {
    NEW: translate('New', '新建'),
    ANALYZING: translate('Diagnosing', '诊断中'),
    WAITING_CONFIRM: translate('Awaiting approval', '等待批准'),
    AUTO_RESOLVING: translate('Fixing', '修复中'),
    EXECUTING_SOP: translate('Running SOP', '执行 SOP'),
    DOD_NOTIFIED: translate('With on-call', '已通知值班'),
    EVENT_CREATED: translate('Escalated', '已升级'),
    FAILED: translate('Diagnosis failed', '诊断失败'),
    RESOLVED: translate('Resolved', '已解决'),
    CLOSED: translate('Closed', '已关闭'),
  },
  severity: {
    critical: translate('Critical', '严重'),
    warning: translate('Warning', '警告'),
    info: translate('Info', '提示'),
  },
  role: {
    viewer: translate('Viewer', '只读用户'),
    operator: translate('Operator', '操作员'),
    admin: translate('Admin', '管理员'),
  },
  risk: {
    low: translate('Low risk', '低风险'),
    medium: translate('Medium risk', '中风险'),
    high: translate('High risk', '高风险'),
    critical: translate('Critical risk', '极高风险'),
  },
  resolution: {
    verified: translate('Fixed and verified', '已修复并验证'),
    recovered: translate('Recovered by itself', '自行恢复'),
    expired: translate('Expired', '已过期'),
    person: translate('Resolved by a person', '人工解决'),
  },
  alert: {
    firing: translate('Firing', '触发中'),
    resolved: translate('Resolved', '已恢复'),
    expired: translate('Expired', '已过期'),
  },
  plan: {
    proposed: translate('Proposed', '待定'),
    approved: translate('Approved', '已批准'),
    rejected: translate('Rejected', '已拒绝'),
    lapsed: translate('Lapsed', '已失效'),
  },
};
