// The names of the API's fixed values.
import { inLanguage } from './language.ts';

export const terms = inLanguage(
  {
    state: {
      NEW: 'New',
      ANALYZING: 'Diagnosing',
      WAITING_CONFIRM: 'Awaiting approval',
      AUTO_RESOLVING: 'Fixing',
      EXECUTING_SOP: 'Running SOP',
      DOD_NOTIFIED: 'With on-call',
      EVENT_CREATED: 'Escalated',
      FAILED: 'Diagnosis failed',
      RESOLVED: 'Resolved',
      CLOSED: 'Closed',
    },
    severity: { critical: 'Critical', warning: 'Warning', info: 'Info' },
    role: { viewer: 'Viewer', operator: 'Operator', admin: 'Admin' },
    risk: { low: 'Low risk', medium: 'Medium risk', high: 'High risk', critical: 'Critical risk' },
    resolution: {
      verified: 'Fixed and verified',
      recovered: 'Recovered by itself',
      expired: 'Expired',
      person: 'Resolved by a person',
    },
    alert: { firing: 'Firing', resolved: 'Resolved', expired: 'Expired' },
    plan: { proposed: 'Proposed', approved: 'Approved', rejected: 'Rejected', lapsed: 'Lapsed' },
  },
  {
    state: {
      NEW: '新建',
      ANALYZING: '诊断中',
      WAITING_CONFIRM: '等待批准',
      AUTO_RESOLVING: '修复中',
      EXECUTING_SOP: '执行 SOP',
      DOD_NOTIFIED: '已通知值班',
      EVENT_CREATED: '已升级',
      FAILED: '诊断失败',
      RESOLVED: '已解决',
      CLOSED: '已关闭',
    },
    severity: { critical: '严重', warning: '警告', info: '提示' },
    role: { viewer: '只读用户', operator: '操作员', admin: '管理员' },
    risk: { low: '低风险', medium: '中风险', high: '高风险', critical: '极高风险' },
    resolution: { verified: '已修复并验证', recovered: '自行恢复', expired: '已过期', person: '人工解决' },
    alert: { firing: '触发中', resolved: '已恢复', expired: '已过期' },
    plan: { proposed: '待定', approved: '已批准', rejected: '已拒绝', lapsed: '已失效' },
  },
);
