'use client';

import { ThemeProvider } from 'next-themes';
import type { ReactNode } from 'react';
import { Toaster } from './toast';

export function UiProvider({ children }: { children: ReactNode }) {
  return (
    <ThemeProvider enableColorScheme={false} attribute="class" disableTransitionOnChange>
      {children}
      <Toaster />
    </ThemeProvider>
  );
}
