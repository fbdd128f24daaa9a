import { KeyRound, Laptop, type LucideIcon, Sparkles, Terminal, UserRound, Users } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Person } from '../accounts/session';
import { Account } from './account';
import { Models } from './models';
import { People } from './people';
import { Secrets } from './secrets';
import { Targets } from './targets';
import { Tokens } from './tokens';

export interface Section {
  /** Its address is /settings/NAME. */
  name: string;
  label: string;
  icon: LucideIcon;
  adminOnly?: boolean;
  View: ComponentType<{ person: Person }>;
}

export const sections: Section[] = [
  { name: 'account', label: 'Account', icon: UserRound, View: Account },
  { name: 'tokens', label: 'API tokens', icon: Terminal, View: Tokens },
  { name: 'secrets', label: 'Secrets', icon: KeyRound, View: Secrets },
  { name: 'targets', label: 'Targets', icon: Laptop, View: Targets },
  { name: 'people', label: 'People', icon: Users, adminOnly: true, View: People },
  { name: 'models', label: 'Models', icon: Sparkles, adminOnly: true, View: Models },
];
