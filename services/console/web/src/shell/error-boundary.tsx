import { Component, type ReactNode } from 'react';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { commonLabels } from '../messages/index.ts';

/** Keeps a fault in one page from blanking the whole dashboard. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <PageLayout title={commonLabels.crashed}>
        <EmptyState title={this.state.error.message}>
          <button type="button" onClick={() => location.reload()}>
            {commonLabels.retry}
          </button>
        </EmptyState>
      </PageLayout>
    );
  }
}
