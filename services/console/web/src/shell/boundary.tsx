import { Component, type ReactNode } from 'react';
import { Empty, Page } from '../parts/layout.tsx';
import { shell } from '../words/shell.ts';

/** Keeps a fault in one page from blanking the whole dashboard. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Page title={shell.crashed}>
        <Empty title={this.state.error.message}>
          <button type="button" onClick={() => location.reload()}>
            {shell.retry}
          </button>
        </Empty>
      </Page>
    );
  }
}
