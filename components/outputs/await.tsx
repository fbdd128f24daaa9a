import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { Loading } from '@/components/ui/spinner';
import type { Loaded } from './use-loaded';

/** Shows the wait or the failure until there is a value. */
export function Await<T>({
  loaded,
  children,
}: {
  loaded: Loaded<T>;
  children: (value: T) => ReactNode;
}): ReactNode {
  if (loaded.error) return <Notice tone="danger">{loaded.error}</Notice>;
  return loaded.value === undefined ? <Loading /> : children(loaded.value);
}
