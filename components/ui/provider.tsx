'use client';

import { ThemeProvider } from 'next-themes';
import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { Toaster } from './toast';

export function UiProvider({ children }: { children: ReactNode }) {
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <Tooltip.Provider delayDuration={500}>{children}</Tooltip.Provider>
      <Toaster />
    </ThemeProvider>
  );
}
