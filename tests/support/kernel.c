/* Stands in for the kernel's GPIO and SPI devices under the real lgpio, through LD_PRELOAD.
 *
 * PRETEND_PI names a folder. Its proc/device-tree and dev take the place of the real ones: a gpiochip file there
 * holds the chip's label, and the file `wires` is the struct below, which the test shares with us.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { PINS = 64, MOST_CHIPS = 64, MOST_FILES = 1024, LOAD_PIN = 25 };

static volatile struct {
    uint8_t grounded[PINS];     /* By a button. */
    uint32_t rises[PINS];       /* Of an output. */
    uint32_t scans, spi_mode, spi_rate;
    uint8_t inputs[MOST_CHIPS]; /* A byte for each 74HC165, from the nearest. */
} *wires;

static struct { enum { OTHER, CHIP, LINE, SPI } kind; int pin; } files[MOST_FILES];
static uint64_t flags[PINS];
static uint8_t driven[PINS], latched[MOST_CHIPS];

static int starts(const char *path, const char *prefix) { return !strncmp(path, prefix, strlen(prefix)); }

static const char *inside(char *room, const char *path) {
    snprintf(room, PATH_MAX, "%s%s", getenv("PRETEND_PI"), path);
    return room;
}

__attribute__((constructor)) static void share_wires(void) {
    char room[PATH_MAX];
    int fd = syscall(SYS_openat, AT_FDCWD, inside(room, "/wires"), O_RDWR);
    wires = mmap(NULL, sizeof *wires, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    syscall(SYS_close, fd);
}

int open(const char *path, int how, ...) {
    va_list more;
    va_start(more, how);
    int mode = va_arg(more, int);
    va_end(more);
    char room[PATH_MAX];
    int kind = starts(path, "/dev/gpiochip") ? CHIP : starts(path, "/dev/spidev") ? SPI : OTHER;
    if (kind != OTHER || starts(path, "/proc/device-tree/")) path = inside(room, path);
    int fd = syscall(SYS_openat, AT_FDCWD, path, how, mode);
    if (fd >= 0 && fd < MOST_FILES) files[fd].kind = kind;
    return fd;
}
int open64(const char *path, int how, ...) __attribute__((alias("open")));

DIR *opendir(const char *path) {
    char room[PATH_MAX];
    DIR *(*real)(const char *) = dlsym(RTLD_NEXT, "opendir");
    return real(strcmp(path, "/dev") && strcmp(path, "/dev/") ? path : inside(room, path));
}

int close(int fd) {
    if (fd >= 0 && fd < MOST_FILES) files[fd].kind = OTHER;
    return syscall(SYS_close, fd);
}

static void drive(int pin, int level) {
    wires->rises[pin] += level && !driven[pin];
    if (pin == LOAD_PIN && level && !driven[pin]) memcpy(latched, (void *)wires->inputs, MOST_CHIPS);
    driven[pin] = level;
}

/* An input with no pull-up floats, which is taken to read low. */
static int level(int pin) {
    if (flags[pin] & GPIO_V2_LINE_FLAG_OUTPUT) return driven[pin];
    return flags[pin] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP && !wires->grounded[pin];
}

static int chip_call(int fd, unsigned request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = memset(argument, 0, sizeof *info);
        info->lines = 54;
        return pread(fd, info->label, sizeof info->label - 1, 0) < 0 ? -1 : 0;
    }
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = argument;
        info->flags = flags[info->offset];
        return 0;
    }
    if (request != GPIO_V2_GET_LINE_IOCTL) return -1;
    struct gpio_v2_line_request *line = argument;
    int pin = line->offsets[0];
    flags[pin] = line->config.flags;
    /* It never becomes readable: there are no edge events. */
    line->fd = eventfd(0, EFD_CLOEXEC);
    files[line->fd].kind = LINE;
    files[line->fd].pin = pin;
    return 0;
}

static int line_call(int pin, unsigned request, struct gpio_v2_line_values *values) {
    if (request == GPIO_V2_LINE_GET_VALUES_IOCTL) values->bits = level(pin);
    else if (request == GPIO_V2_LINE_SET_VALUES_IOCTL) drive(pin, values->bits & 1);
    else return -1;
    return 0;
}

/* The chips shift what the load pin latched, and then the far end's ones. Only mode 2 reads them. */
static int spi_call(unsigned request, void *argument) {
    if (request == SPI_IOC_WR_MODE) wires->spi_mode = *(uint8_t *)argument;
    if (request != SPI_IOC_MESSAGE(1)) return 0;
    struct spi_ioc_transfer *transfer = argument;
    uint8_t *received = (uint8_t *)transfer->rx_buf;
    int readable = wires->spi_mode == SPI_MODE_2 && driven[LOAD_PIN];
    for (unsigned n = 0; n < transfer->len; n++) received[n] = readable && n < MOST_CHIPS ? latched[n] : 0xff;
    memset(latched, 0xff, MOST_CHIPS);
    wires->spi_rate = transfer->speed_hz;
    wires->scans++;
    /* A Pi's driver sleeps through a transfer of this length. */
    nanosleep(&(struct timespec){.tv_nsec = transfer->len * 8 * (1000000000 / transfer->speed_hz)}, NULL);
    return transfer->len;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *argument = va_arg(more, void *);
    va_end(more);
    /* On our own files this fails, but costs the system call that the real one would. */
    int result = syscall(SYS_ioctl, fd, request, argument);
    switch (fd >= 0 && fd < MOST_FILES ? files[fd].kind : OTHER) {
    case CHIP: return chip_call(fd, request, argument);
    case LINE: return line_call(files[fd].pin, request, argument);
    case SPI: return spi_call(request, argument);
    default: return result;
    }
}
