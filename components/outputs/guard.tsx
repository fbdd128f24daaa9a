import { Component, type ReactNode, Suspense } from 'react';
import { Notice } from '@/components/ui/notice';
import { Loading } from '@/components/ui/spinner';
import { messageOf } from '@/lib/errors';

interface Props {
  /** A failure is forgotten when this changes. */
  content: string;
  children: ReactNode;
}

/** Keeps a view that loads late, or fails, from taking the page with it. */
export class Guard extends Component<Props, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override componentDidUpdate({ content }: Props): void {
    if (this.state.error && content !== this.props.content) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    if (this.state.error) return <Notice tone="danger">This cannot be shown: {this.state.error}</Notice>;
    return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
  }
}
