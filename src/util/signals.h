// SIGINT, SIGTERM, SIGHUP and SIGQUIT are noted rather than obeyed, so that the guard can clean up first.
#pragma once

// Starts noting them. From here on a closed pipe or a file size limit fails the write and kills nothing.
void signals_defer(void);
// The signal that asked the guard to stop, or 0.
int signals_received(void);
// A descriptor that is readable once a signal has come or a child has ended.
int signals_wakeup_descriptor(void);
// Stops noting them, and if one came, dies of it.
void signals_deliver(void);
// Dies of this signal, as a child did.
void signals_die_of(int number);
