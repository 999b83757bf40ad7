//go:build !purego

#include "textflag.h"

// FILL puts a number in every lane of a register.
#define FILL(number, register) \
	MOVQ         $number, AX \
	VMOVQ        AX, X0      \
	VPBROADCASTQ X0, register

// MIX is Y0 = (Y0 ^ Y0>>shift) · factor. AVX2 multiplies only halves, so it takes the factor's high half too.
#define MIX(shift, factor, high) \
	VPSRLQ   $shift, Y0, Y1 \
	VPXOR    Y1, Y0, Y0     \
	VPSHUFD  $0xb1, Y0, Y1  \
	VPMULUDQ factor, Y1, Y1 \
	VPMULUDQ high, Y0, Y2   \
	VPMULUDQ factor, Y0, Y0 \
	VPADDQ   Y2, Y1, Y1     \
	VPSLLQ   $32, Y1, Y1    \
	VPADDQ   Y1, Y0, Y0

// GATHER is Y5 = entries[Y3]. Many processors are slower with the one instruction that does this.
#define GATHER \
	VEXTRACTI128 $1, Y3, X4        \
	VMOVQ        X3, R9            \
	VPEXTRQ      $1, X3, R10       \
	VMOVQ        X4, R11           \
	VPEXTRQ      $1, X4, R12       \
	VMOVQ        (DX)(R9*8), X5    \
	VPBROADCASTQ (DX)(R10*8), Y4   \
	VPBLENDD     $0x0c, Y4, Y5, Y5 \
	VPBROADCASTQ (DX)(R11*8), Y4   \
	VPBLENDD     $0x30, Y4, Y5, Y5 \
	VPBROADCASTQ (DX)(R12*8), Y4   \
	VPBLENDD     $0xc0, Y4, Y5, Y5

// A chunk of random numbers is made first, and then used. Two short loops overlap their waits better than one.
#define CHUNK 256

// func drawAVX2(sums *[lanes]int64, states *[lanes]Stream, into *int64, tables *Table, entries *uint64, n int)
TEXT ·drawAVX2(SB), NOSPLIT, $0-48
	FILL(0x78dde6e5fd29f054, Y8) // 4 · golden
	FILL(0xbf58476d1ce4e5b9, Y9)
	FILL(0xbf58476d, Y10)
	FILL(0x94d049bb133111eb, Y11)
	FILL(0x94d049bb, Y12)
	FILL(0x7ff, Y13)             // mask
	FILL(0xffffffff, Y14)
	MOVQ    states+8(FP), AX
	VMOVDQU (AX), Y6
	VPXOR   Y7, Y7, Y7           // the sums
	MOVQ    into+16(FP), DI
	MOVQ    tables+24(FP), SI
	MOVQ    entries+32(FP), DX
	MOVQ    n+40(FP), CX
	XORQ    AX, AX

chunk:
	LEAQ    CHUNK(AX), R8
	CMPQ    R8, CX
	CMOVQGT CX, R8
	MOVQ    AX, BX

scramble:
	VMOVDQA Y6, Y0
	VPADDQ  Y8, Y6, Y6
	MIX(30, Y9, Y10)
	MIX(27, Y11, Y12)
	VPSRLQ  $31, Y0, Y1
	VPXOR   Y1, Y0, Y0
	VMOVDQU Y0, (DI)(BX*8)
	ADDQ    $4, BX
	CMPQ    BX, R8
	JLT     scramble

lookUp:
	VMOVDQU    (DI)(AX*8), Y0
	VMOVDQU    (SI)(AX*8), Y1
	VPSRLQ     $32, Y1, Y2
	VPAND      Y13, Y2, Y2
	VPAND      Y0, Y2, Y2         // the index
	VPAND      Y14, Y1, Y3
	VPADDQ     Y2, Y3, Y3
	GATHER                        // the entry
	VPOR       Y13, Y0, Y0
	VPSRLQ     $1, Y0, Y0
	VPSRLQ     $1, Y5, Y3
	VPSUBQ     Y3, Y0, Y0         // negative to keep the index; the low bits, now all ones, cannot tip it
	VPAND      Y13, Y5, Y5
	VBLENDVPD  Y0, Y2, Y5, Y5
	VPSRLQ     $48, Y1, Y1
	VPADDQ     Y1, Y5, Y5
	VMOVDQU    Y5, (DI)(AX*8)
	VPADDQ     Y5, Y7, Y7
	ADDQ       $4, AX
	CMPQ       AX, R8
	JLT        lookUp
	CMPQ       AX, CX
	JLT        chunk

	MOVQ    sums+0(FP), AX
	VMOVDQU Y7, (AX)
	VZEROUPPER
	RET
