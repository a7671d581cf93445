// Lets the shipped IFMA machine code run on an AVX-512 processor that lacks IFMA.
//
// Preloaded into the program under test, this makes CPUID fault and reports IFMA, and carries out
// each VPMADD52LUQ and VPMADD52HUQ that then traps. It says nothing about speed. Linux only.
// The encodings are from Intel's Software Developer's Manual, volume 2, section 2.7.
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { UNSUPPORTED = 77, SSE = 1, YMM_HIGH = 2, ZMM_HIGH = 6, ZMM_16_UP = 7, XSTATE_BV = 512 };

static unsigned offset_of[8], size_of[8];
static unsigned long emulated;

// The saved state's copy of one 64-bit lane of a vector register.
static uint64_t *lane(uint8_t *state, unsigned reg, unsigned index) {
    unsigned part = reg >= 16 ? ZMM_16_UP : index >= 4 ? ZMM_HIGH : index >= 2 ? YMM_HIGH : SSE;
    uint64_t *in_use = (uint64_t *)(state + XSTATE_BV);
    if (!(*in_use >> part & 1)) {
        // A part that is not in use is all zeros, whatever its memory holds.
        memset(state + offset_of[part], 0, size_of[part]);
        *in_use |= 1u << part;
    }
    unsigned lanes = size_of[part] / 16 / 8;
    return (uint64_t *)(state + offset_of[part]) + reg % 16 * lanes + index % lanes;
}

static uint64_t general(const mcontext_t *context, unsigned reg) {
    static const int slots[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    return context->gregs[slots[reg]];
}

// Decodes the memory operand whose ModRM byte is at *next, and moves *next past it.
static const uint64_t *operand(const mcontext_t *context, const uint8_t **next, unsigned x, unsigned b, int size) {
    unsigned mod = **next >> 6, base = **next & 7;
    int relative = mod == 0 && base == 5;
    uint64_t address = 0;
    ++*next;
    if (base == 4) {
        unsigned index = (**next >> 3 & 7) | x << 3;
        if (index != 4) address = general(context, index) << (**next >> 6);
        base = *(*next)++ & 7;
    }
    int baseless = mod == 0 && base == 5;
    if (!baseless) address += general(context, base | b << 3);
    if (mod == 1) address += (int8_t)*(*next)++ * size;
    if (mod == 2 || baseless) {
        int32_t displacement;
        memcpy(&displacement, *next, 4);
        *next += 4;
        address += displacement;
    }
    return (const uint64_t *)(address + (relative ? (uint64_t)*next : 0));
}

// Carries out the instruction at RIP if it is an unmasked IFMA one.
static int step(mcontext_t *context) {
    const uint8_t *code = (const uint8_t *)context->gregs[REG_RIP], *next = code + 5;
    if (code[0] != 0x62 || (code[1] & 0x0f) != 2 || (code[2] & 0x87) != 0x85 || (code[3] & 0x87) != 0 ||
        (code[4] & 0xfe) != 0xb4)
        return 0;
    unsigned x = !(code[1] & 0x40), b = !(code[1] & 0x20), broadcast = code[3] >> 4 & 1;
    unsigned lanes = 2u << (code[3] >> 5 & 3);
    unsigned sum = (*next >> 3 & 7) | !(code[1] & 0x80) << 3 | !(code[1] & 0x10) << 4;
    unsigned first = (~code[2] >> 3 & 15) | !(code[3] & 8) << 4, second = (*next & 7) | b << 3 | x << 4;
    const uint64_t *memory = NULL, low = (1ull << 52) - 1;
    if (*next >> 6 == 3) ++next;
    else memory = operand(context, &next, x, b, broadcast ? 8 : 8 * lanes);

    uint8_t *state = (uint8_t *)context->fpregs;
    for (unsigned index = 0; index < lanes; ++index) {
        uint64_t factor = memory ? memory[broadcast ? 0 : index] : *lane(state, second, index);
        unsigned __int128 product = (unsigned __int128)(*lane(state, first, index) & low) * (factor & low);
        *lane(state, sum, index) += (uint64_t)(product >> (code[4] & 1 ? 52 : 0)) & low;
    }
    for (unsigned index = lanes; index < 8; ++index) *lane(state, sum, index) = 0;
    context->gregs[REG_RIP] = (greg_t)next;
    __atomic_fetch_add(&emulated, 1, __ATOMIC_RELAXED);
    return 1;
}

static void on_fault(int number, siginfo_t *info, void *raw) {
    (void)info;
    mcontext_t *context = &((ucontext_t *)raw)->uc_mcontext;
    greg_t *regs = context->gregs;
    if (number == SIGILL && step(context)) {
        while (step(context)) {}
    } else if (number == SIGSEGV && memcmp((const void *)regs[REG_RIP], "\x0f\xa2", 2) == 0) {
        unsigned leaf = regs[REG_RAX], subleaf = regs[REG_RCX], a, b, c, d;
        syscall(SYS_arch_prctl, ARCH_SET_CPUID, 1);
        __cpuid_count(leaf, subleaf, a, b, c, d);
        syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0);
        if (leaf == 7 && subleaf == 0) b |= bit_AVX512IFMA;
        regs[REG_RAX] = a, regs[REG_RBX] = b, regs[REG_RCX] = c, regs[REG_RDX] = d;
        regs[REG_RIP] += 2;
    } else {
        // A real fault: it happens again on return, and ends the program.
        signal(number, SIG_DFL);
    }
}

__attribute__((constructor)) static void start(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx512vl")) _exit(UNSUPPORTED);
    offset_of[SSE] = 160, size_of[SSE] = 256;
    for (unsigned part = YMM_HIGH, c, d; part <= ZMM_16_UP; ++part)
        __cpuid_count(0xd, part, size_of[part], offset_of[part], c, d);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGILL, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
    if (syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0) != 0) _exit(UNSUPPORTED);
}

__attribute__((destructor)) static void finish(void) {
    fprintf(stderr, "emulated %lu IFMA instructions\n", emulated);
}
