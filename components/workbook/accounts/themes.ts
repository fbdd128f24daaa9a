import { Monitor, Moon, Sun } from 'lucide-react';

export const themes = [
  { name: 'system', label: 'System', icon: Monitor },
  { name: 'light', label: 'Light', icon: Sun },
  { name: 'dark', label: 'Dark', icon: Moon },
];
