//go:build !purego

#include "textflag.h"

// SPREAD fills a vector with the byte in AX.
#define SPREAD(x, y) \
	VMOVD        AX, x; \
	VPBROADCASTB x, y

// MATCH stores a bit for each of the 64 bytes in Y0 and Y1 that equals the byte in y.
#define MATCH(y, offset) \
	VPCMPEQB  Y0, y, Y2;      \
	VPCMPEQB  Y1, y, Y3;      \
	VPMOVMSKB Y2, AX;         \
	VPMOVMSKB Y3, BX;         \
	SHLQ      $32, BX;        \
	ORQ       BX, AX;         \
	MOVQ      AX, offset(DI)

// func classifyAVX2(out []classes, data []byte, delimiter byte)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-49
	MOVQ    out_base+0(FP), DI
	MOVQ    out_len+8(FP), CX
	MOVQ    data_base+24(FP), SI
	MOVBLZX delimiter+48(FP), AX
	SPREAD(X4, Y4)
	MOVL    $0x22, AX
	SPREAD(X5, Y5)
	MOVL    $0x0d, AX
	SPREAD(X6, Y6)
	MOVL    $0x0a, AX
	SPREAD(X7, Y7)
	TESTQ   CX, CX
	JZ      done

word:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	MATCH(Y4, 0)
	MATCH(Y5, 8)
	MATCH(Y6, 16)
	MATCH(Y7, 24)
	ADDQ    $64, SI
	ADDQ    $32, DI
	DECQ    CX
	JNZ     word

done:
	VZEROUPPER
	RET

// POSITION stores the position of the lowest bit of AX, and clears that bit.
#define POSITION(offset) \
	TZCNTQ AX, BX;         \
	ADDL   DX, BX;         \
	MOVL   BX, offset(R8); \
	BLSRQ  AX, AX

// func flattenBMI(out []uint32, bitmap []uint64)
// It writes two positions, and then four at a time, whether or not there are so many: a branch on each
// bit would be mispredicted. The next word overwrites the excess.
TEXT ·flattenBMI(SB), NOSPLIT, $0-48
	MOVQ  out_base+0(FP), DI
	MOVQ  bitmap_base+24(FP), SI
	MOVQ  bitmap_len+32(FP), CX
	XORL  DX, DX
	TESTQ CX, CX
	JZ    done

word:
	MOVQ    (SI), AX
	MOVQ    DI, R8
	POPCNTQ AX, R9
	LEAQ    (DI)(R9*4), DI
	POSITION(0)
	POSITION(4)
	SUBQ    $2, R9
	JLE     next

four:
	POSITION(8)
	POSITION(12)
	POSITION(16)
	POSITION(20)
	ADDQ $16, R8
	SUBQ $4, R9
	JG   four

next:
	ADDL $64, DX
	ADDQ $8, SI
	DECQ CX
	JNZ  word

done:
	RET
