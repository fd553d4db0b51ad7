import type { Ref, Workload } from '@dod/cluster';
import { clip, compose, type Text, text } from './text.ts';

type Job = Ref & Pick<Workload, 'backoffLimit' | 'deadlineSeconds'>;

interface Crash {
  container: string;
  code: number | undefined;
  line: string | undefined;
}

function outcome({ backoffLimit, deadlineSeconds }: Job, reason: string | undefined): Text {
  if (reason === undefined) return text('is failing', '运行失败');
  if (reason === 'DeadlineExceeded') {
    const limit = `activeDeadlineSeconds${deadlineSeconds ? ` of ${deadlineSeconds}` : ''}`;
    return text(
      `ran past its ${limit} (${reason})`,
      `运行超过了 activeDeadlineSeconds ${deadlineSeconds ?? ''}（${reason}）`,
    );
  }
  const isOutOfTries = reason === 'BackoffLimitExceeded' && backoffLimit !== undefined;
  const why = isOutOfTries ? `${reason}, backoffLimit ${backoffLimit}` : reason;
  return text(`has failed (${why})`, `已失败（${why}）`);
}

function crashed({ container, code, line }: Crash): Text {
  const said = clip(line ?? '', 180);
  return text(
    `: container ${container} exits${code ? ` with code ${code}` : ''}${said && `, logging "${said}"`}`,
    `：容器 ${container} 退出${code ? `，退出码为 ${code}` : ''}${said && `，日志显示“${said}”`}`,
  );
}

export const rootCause = (job: Job, reason: string | undefined, crash: Crash | undefined): Text =>
  compose(
    (t) => `Job ${job.name} ${t(outcome(job, reason))}${crash ? t(crashed(crash)) : ''}.`,
    (t) => `Job ${job.name} ${t(outcome(job, reason))}${crash ? t(crashed(crash)) : ''}。`,
  );

export const FIX_AND_RERUN = text(
  'Fix what its log reports, then run the Job again',
  '修复日志中报告的问题，然后重新运行 Job',
);
export const ALLOW_TIME = text(
  'Find what makes it slow, or raise activeDeadlineSeconds, then run the Job again',
  '找出运行缓慢的原因，或调大 activeDeadlineSeconds，然后重新运行 Job',
);
