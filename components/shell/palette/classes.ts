export const groupClasses =
  '**:[[cmdk-group-heading]]:text-faint **:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:pt-2 **:[[cmdk-group-heading]]:pb-1 **:[[cmdk-group-heading]]:text-xs';

export const itemClasses =
  'data-[selected=true]:bg-selected flex min-h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 text-sm';
