#include "signals.h"

#include <signal.h>
#include <stdlib.h>

enum { SIGNAL_COUNT = 3 };
static const int ending_signals[SIGNAL_COUNT] = {SIGTERM, SIGHUP, SIGINT};

/* A signal that the parent has us ignore, as nohup does, stays ignored. */
static void change_mask(int how) {
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&signals, ending_signals[i]);
        }
    }
    pthread_sigmask(how, &signals, NULL);
}

static void unblock(void) {
    change_mask(SIG_UNBLOCK);
}

void signals_defer(editor *ed) {
    (void)ed;
    change_mask(SIG_BLOCK);
    atexit(unblock);
    /* A write to a display that has just closed must fail, not kill. */
    signal(SIGPIPE, SIG_IGN);
}

bool signals_ask_to_end(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        if (sigismember(&pending, ending_signals[i]) == 1) {
            return true;
        }
    }
    return false;
}
