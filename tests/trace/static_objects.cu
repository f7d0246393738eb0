// `T name(arguments);` looks like a prototype, but its constructor runs.
__global__ void k() {}

struct Warm {
    Warm(int threads) { k<<<1, threads>>>(); }
    // = k block=1
    // = k block=2
    // = k block=3
    // = k block=4
    // = k block=5
    // = k block=6
};

const int two = 2;
typedef Warm Alias;
static Warm by_number(1);
Warm by_name(two);
namespace {
Alias first(3), second{4};
}
struct Holder { static Warm member; };
Warm Holder::member(5);

static int start(int threads) {
    Warm local(threads);
    return 0;
}
struct Keeper { Keeper(int) {} };
static Keeper by_argument(start(6));

static int threads = 32;
static dim3 block(8, 8);
static int kept = 48;
struct Setup { Setup(int n) { threads = block.y = n; } };
static Setup setup(2048);

void run() {
    k<<<1, threads>>>();
    // = k block=?
    k<<<1, block.y>>>();
    // = k block=?
    k<<<1, kept>>>();
    // = k block=48
}
