// A static that is returned by reference keeps its value unless something may write through that reference.
__global__ void k() {}

struct Config {
    int threads;
    Config(int n) : threads(n) {}
    int doubled() const { return 2 * threads; }
    void set(int n) { threads = n; }
    Config &self() { return *this; }
    static const Config &shared() { static Config config(32); return config; }
    static Config &open() { static Config config(64); return config; }
};

static Config &own() { static Config config(96); return config; }
static Config &set_by_method() { static Config config(1); return config; }
static Config &set_by_local() { static Config config(1); return config; }
static Config &set_by_result() { static Config config(1); return config; }
static Config &set_by_either() { static Config config(1); return config; }
static Config &set_by_other() { static Config config(1); return config; }
static Config &handed_on() { static Config config(1); return config; }
static Config &taken() { static Config config(1); return config; }

Config &(*getter)() = taken;
Config &hand_on() { return handed_on(); }

void configure(int n, bool which) {
    set_by_method().set(n);
    Config &local = set_by_local();
    local.threads = n;
    set_by_result().self().threads = n;
    Config *either = &set_by_either();
    if (which)
        either = &set_by_other();
    either->threads = n;
}

void run() {
    const Config &config = own();
    k<<<Config::shared().threads, config.doubled()>>>();
    // = k block=192 grid=32
    k<<<1, Config::open().threads>>>();
    // = k block=?
    k<<<1, set_by_method().threads>>>();
    // = k block=?
    k<<<1, set_by_local().threads>>>();
    // = k block=?
    k<<<1, set_by_result().threads>>>();
    // = k block=?
    k<<<1, set_by_either().threads>>>();
    // = k block=?
    k<<<1, set_by_other().threads>>>();
    // = k block=?
    k<<<1, handed_on().threads>>>();
    // = k block=?
    k<<<1, taken().threads>>>();
    // = k block=?
}
