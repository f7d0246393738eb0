// A recursion over objects is not unrolled, so it leaves steps for the rest of the file.
#include <walks.h>

void run(const Work &work) {
    walk<1>(work);
}
