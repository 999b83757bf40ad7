//go:build !purego

#include "textflag.h"

// logisticTermsAVX2 works on two registers of rows at once, as each step waits for the one before.

// CONSTANT puts constants[i] in every lane of Y15.
#define CONSTANT(i) VBROADCASTSD (8*i)(R10), Y15

// HORNER is series = series·r + constants[i], with r in Y0 and Y1, and the series in Y4 and Y5.
#define HORNER(i) \
	CONSTANT(i)         \
	VMULPD Y0, Y4, Y4   \
	VMULPD Y1, Y5, Y5   \
	VADDPD Y15, Y4, Y4  \
	VADDPD Y15, Y5, Y5

// REDUCE is r += k·constants[i], with k in Y4 and Y5.
#define REDUCE(i) \
	CONSTANT(i)         \
	VMULPD Y15, Y4, Y6  \
	VMULPD Y15, Y5, Y7  \
	VADDPD Y6, Y0, Y0   \
	VADDPD Y7, Y1, Y1

// FINISH scales the series to the odds, and stores the terms of the rows at an offset. Y15 holds 1.
#define FINISH(shifted, odds, offset) \
	VPSLLQ  $52, shifted, shifted     \
	VPADDQ  shifted, odds, odds       \
	VADDPD  Y15, odds, Y6             \
	VDIVPD  Y6, Y15, Y6               \
	VMULPD  Y6, odds, Y7              \
	VMOVUPD offset(R8)(AX*8), Y8      \
	VMOVUPD offset(R9)(AX*8), Y9      \
	VADDPD  Y9, Y8, Y10               \
	VMULPD  Y7, Y8, Y8                \
	VMULPD  Y6, Y9, Y9                \
	VSUBPD  Y9, Y8, Y8                \
	VMOVUPD Y8, offset(DI)(AX*8)      \
	VMULPD  Y6, Y10, Y10              \
	VMULPD  Y7, Y10, Y10              \
	VMOVUPD Y10, offset(DX)(AX*8)

// func logisticTermsAVX2(slope, curvature, logit, winsA, winsB, constants *float64, n int)
TEXT ·logisticTermsAVX2(SB), NOSPLIT, $0-56
	MOVQ slope+0(FP), DI
	MOVQ curvature+8(FP), DX
	MOVQ logit+16(FP), SI
	MOVQ winsA+24(FP), R8
	MOVQ winsB+32(FP), R9
	MOVQ constants+40(FP), R10
	MOVQ n+48(FP), CX
	XORQ AX, AX

rows:
	CONSTANT(0)
	VMAXPD (SI)(AX*8), Y15, Y0
	VMAXPD 32(SI)(AX*8), Y15, Y1
	CONSTANT(1)
	VMINPD Y0, Y15, Y0
	VMINPD Y1, Y15, Y1
	CONSTANT(2)
	VMULPD Y15, Y0, Y2
	VMULPD Y15, Y1, Y3
	CONSTANT(3)
	VADDPD Y15, Y2, Y2
	VADDPD Y15, Y3, Y3
	VSUBPD Y15, Y2, Y4
	VSUBPD Y15, Y3, Y5
	REDUCE(4)
	REDUCE(5)
	CONSTANT(6)
	VMOVAPD Y15, Y4
	VMOVAPD Y15, Y5
	HORNER(7)
	HORNER(8)
	HORNER(9)
	HORNER(10)
	HORNER(11)
	HORNER(12)
	HORNER(13)
	HORNER(14)
	HORNER(15)
	HORNER(16)
	HORNER(17)
	HORNER(18)
	FINISH(Y2, Y4, 0)
	FINISH(Y3, Y5, 32)
	ADDQ $8, AX
	CMPQ AX, CX
	JLT  rows
	VZEROUPPER
	RET

// func mulAVX2(to, a, b *float64, n int)
TEXT ·mulAVX2(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ n+24(FP), CX
	XORQ AX, AX

elements:
	VMOVUPD (SI)(AX*8), Y0
	VMOVUPD 32(SI)(AX*8), Y1
	VMULPD  (DX)(AX*8), Y0, Y0
	VMULPD  32(DX)(AX*8), Y1, Y1
	VMOVUPD Y0, (DI)(AX*8)
	VMOVUPD Y1, 32(DI)(AX*8)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     elements
	VZEROUPPER
	RET

#define ACCUMULATE(offset, sum) \
	VMOVUPD offset(SI)(AX*8), Y4     \
	VMULPD  offset(DX)(AX*8), Y4, Y4 \
	VADDPD  Y4, sum, sum

// func dotAVX2(sums, a, b *float64, n int)
TEXT ·dotAVX2(SB), NOSPLIT, $0-32
	MOVQ   sums+0(FP), DI
	MOVQ   a+8(FP), SI
	MOVQ   b+16(FP), DX
	MOVQ   n+24(FP), CX
	XORQ   AX, AX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

elements:
	ACCUMULATE(0, Y0)
	ACCUMULATE(32, Y1)
	ACCUMULATE(64, Y2)
	ACCUMULATE(96, Y3)
	ADDQ    $16, AX
	CMPQ    AX, CX
	JLT     elements
	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VZEROUPPER
	RET

// ADD_SCALED is to[AX:end] += Y0 · from[AX:end]. It always does one register.
#define ADD_SCALED(to, from, end, loop) \
loop:                           \
	VMULPD  (from)(AX*8), Y0, Y1 \
	VADDPD  (to)(AX*8), Y1, Y1   \
	VMOVUPD Y1, (to)(AX*8)       \
	ADDQ    $4, AX               \
	CMPQ    AX, end              \
	JLT     loop

// REGISTER_OF puts in AX the first index of the register that holds an index.
#define REGISTER_OF(index) \
	MOVQ index, AX \
	ANDQ $-4, AX

// Four zeros and then three masks. From the right place, a register of it keeps what lies right of the diagonal.
DATA  rightOf<>+32(SB)/8, $-1
DATA  rightOf<>+40(SB)/8, $-1
DATA  rightOf<>+48(SB)/8, $-1
GLOBL rightOf<>(SB), RODATA|NOPTR, $56

// func factorAVX2(upper, lower, inverses *float64, n, stride int, minPivot float64)
TEXT ·factorAVX2(SB), NOSPLIT, $0-48
	MOVQ   upper+0(FP), SI         // row k
	MOVQ   lower+8(FP), R10        // its diagonal, in lower
	MOVQ   inverses+16(FP), DX
	MOVQ   n+24(FP), R8
	MOVQ   stride+32(FP), CX
	VMOVSD minPivot+40(FP), X14
	MOVQ   $0x3ff0000000000000, AX // 1.0
	VMOVQ  AX, X15
	LEAQ   rightOf<>+24(SB), R13
	XORQ   BX, BX                  // k

pivot:
	REGISTER_OF(BX)
	MOVQ    AX, R9
	SUBQ    BX, R9
	VMOVUPD (SI)(AX*8), Y2
	VANDPD  (R13)(R9*8), Y2, Y2
	VMOVUPD Y2, (SI)(AX*8)
	JMP     summed

sum:
	VADDPD (SI)(AX*8), Y2, Y2

summed:
	ADDQ         $4, AX
	CMPQ         AX, CX
	JLT          sum
	VHADDPD      Y2, Y2, Y2
	VEXTRACTF128 $1, Y2, X1
	VADDSD       X1, X2, X2
	VCMPSD       $1, X2, X14, X1 // minPivot < pivot
	VDIVSD       X2, X15, X2
	VANDPD       X1, X2, X2
	VMOVSD       X2, (DX)(BX*8)
	VBROADCASTSD X2, Y2
	MOVQ         SI, DI          // row i
	MOVQ         R10, R11        // lower[i][k]
	MOVQ         BX, R9          // i
	JMP          next

eliminate:
	LEAQ         (DI)(CX*8), DI
	LEAQ         (R11)(CX*8), R11
	VBROADCASTSD (SI)(R9*8), Y0
	VMULPD       Y2, Y0, Y0
	VMOVSD       X0, (R11)
	REGISTER_OF(R9)
	ADD_SCALED(DI, SI, CX, links)

next:
	INCQ R9
	CMPQ R9, R8
	JLT  eliminate
	REGISTER_OF(BX)

shares:
	VMULPD  (SI)(AX*8), Y2, Y1
	VMOVUPD Y1, (SI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     shares
	LEAQ    (SI)(CX*8), SI
	LEAQ    8(R10)(CX*8), R10
	INCQ    BX
	CMPQ    BX, R8
	JLT     pivot
	VZEROUPPER
	RET

// func solveAVX2(x, upper, lower, inverses *float64, n, stride int)
TEXT ·solveAVX2(SB), NOSPLIT, $0-48
	MOVQ x+0(FP), DI
	MOVQ upper+8(FP), SI
	MOVQ lower+16(FP), R10
	MOVQ inverses+24(FP), DX
	MOVQ n+32(FP), R8
	MOVQ stride+40(FP), CX
	XORQ BX, BX // k

forward:
	VBROADCASTSD (DI)(BX*8), Y0
	REGISTER_OF(BX)
	ADD_SCALED(DI, SI, CX, right)
	LEAQ         (SI)(CX*8), SI
	LEAQ         (R10)(CX*8), R10
	INCQ         BX
	CMPQ         BX, R8
	JLT          forward
	XORQ         AX, AX

scale:
	VMOVUPD (DI)(AX*8), Y1
	VMULPD  (DX)(AX*8), Y1, Y1
	VMOVUPD Y1, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     scale
	NEGQ    CX
	DECQ    BX

backward:
	LEAQ         (R10)(CX*8), R10
	VBROADCASTSD (DI)(BX*8), Y0
	XORQ         AX, AX
	ADD_SCALED(DI, R10, BX, left)
	DECQ         BX
	JGT          backward
	VZEROUPPER
	RET

// SLOPE puts in result the slopes of one row of a tile, whose odds are here, and adds them to sum.
// Y4 holds the odds of the columns, Y7 the shared inverse, and other the other row's denominators.
#define SLOPE(offset, here, other, result, sum) \
	VMULPD offset(SI), Y4, result     \
	VMULPD (64+offset)(SI), here, Y10 \
	VSUBPD Y10, result, result        \
	VMULPD other, result, result      \
	VMULPD Y7, result, result         \
	VADDPD result, sum, sum

// func sumSlopesAVX2(rowSums, columnSums, odds *float64, tiles *tile, size int)
TEXT ·sumSlopesAVX2(SB), NOSPLIT, $0-40
	MOVQ         rowSums+0(FP), R8
	MOVQ         columnSums+8(FP), DI
	MOVQ         odds+16(FP), DX
	MOVQ         tiles+24(FP), SI
	MOVQ         size+32(FP), CX
	MOVQ         $0x3ff0000000000000, AX // 1.0
	VMOVQ        AX, X15
	VBROADCASTSD X15, Y15
	XORQ         BX, BX                  // the row

rows:
	VBROADCASTSD (DX)(BX*8), Y0
	VBROADCASTSD 8(DX)(BX*8), Y1
	VXORPD       Y2, Y2, Y2
	VXORPD       Y3, Y3, Y3
	MOVQ         BX, AX
	ANDQ         $-4, AX

columns:
	VMOVUPD (DX)(AX*8), Y4
	VADDPD  Y4, Y0, Y5
	VADDPD  Y4, Y1, Y6
	VMULPD  Y5, Y6, Y7
	VDIVPD  Y7, Y15, Y7
	SLOPE(0, Y0, Y6, Y8, Y2)
	SLOPE(32, Y1, Y5, Y9, Y3)
	VADDPD  Y8, Y9, Y8
	VADDPD  (DI)(AX*8), Y8, Y8
	VMOVUPD Y8, (DI)(AX*8)
	ADDQ    $128, SI
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     columns
	VMOVUPD Y2, (R8)
	VMOVUPD Y3, 32(R8)
	ADDQ    $64, R8
	ADDQ    $2, BX
	CMPQ    BX, CX
	JLT     rows
	VZEROUPPER
	RET

// SCATTER adds a slope and a curvature to the competitor at an offset.
#define SCATTER(terms, offset) \
	VADDPD  (DI)(offset*1), terms, terms \
	VMOVUPD terms, (DI)(offset*1)

// func addOwnAVX2(sums *[2][lanes]float64, all *Own, odds float64, others *int32, winsA, winsB *float64, n int)
TEXT ·addOwnAVX2(SB), NOSPLIT, $0-56
	MOVQ         all+8(FP), DI
	VBROADCASTSD odds+16(FP), Y0
	MOVQ         others+24(FP), SI
	MOVQ         winsA+32(FP), BX
	MOVQ         winsB+40(FP), DX
	MOVQ         n+48(FP), CX
	MOVQ         $0x3ff0000000000000, AX // 1.0
	VMOVQ        AX, X15
	VBROADCASTSD X15, Y15
	VXORPD       Y13, Y13, Y13
	VXORPD       Y14, Y14, Y14
	XORQ         AX, AX

meetings:
	MOVL         (SI)(AX*4), R8
	MOVL         4(SI)(AX*4), R9
	MOVL         8(SI)(AX*4), R10
	MOVL         12(SI)(AX*4), R11
	SHLQ         $5, R8
	SHLQ         $5, R9
	SHLQ         $5, R10
	SHLQ         $5, R11
	PREFETCHT0   1024(SI)(AX*4)
	PREFETCHT0   1024(BX)(AX*8)
	PREFETCHT0   1024(DX)(AX*8)
	VMOVSD       16(DI)(R8*1), X1
	VMOVHPD      16(DI)(R9*1), X1, X1
	VMOVSD       16(DI)(R10*1), X2
	VMOVHPD      16(DI)(R11*1), X2, X2
	VINSERTF128  $1, X2, Y1, Y1
	VADDPD       Y0, Y1, Y2
	VDIVPD       Y2, Y15, Y2
	VMULPD       Y2, Y1, Y1 // loss
	VMULPD       Y2, Y0, Y2 // win
	VMOVUPD      (BX)(AX*8), Y3
	VMOVUPD      (DX)(AX*8), Y4
	VADDPD       Y3, Y4, Y5
	VMULPD       Y1, Y3, Y3
	VMULPD       Y2, Y4, Y4
	VSUBPD       Y3, Y4, Y3 // the others' slopes
	VMULPD       Y2, Y5, Y5
	VMULPD       Y1, Y5, Y5 // the curvatures
	VSUBPD       Y3, Y13, Y13
	VADDPD       Y5, Y14, Y14
	VUNPCKLPD    Y5, Y3, Y1
	VUNPCKHPD    Y5, Y3, Y2
	VEXTRACTF128 $1, Y1, X3
	VEXTRACTF128 $1, Y2, X4
	SCATTER(X1, R8)
	SCATTER(X2, R9)
	SCATTER(X3, R10)
	SCATTER(X4, R11)
	ADDQ         $4, AX
	CMPQ         AX, CX
	JLT          meetings
	MOVQ         sums+0(FP), AX
	VMOVUPD      Y13, (AX)
	VMOVUPD      Y14, 32(AX)
	VZEROUPPER
	RET

#define ADD_TO(flow, index) \
	VADDSD (DI)(index*8), flow, flow \
	VMOVSD flow, (DI)(index*8)

// func addFlowsAVX2(sums *[lanes]float64, product, x *float64, here float64, others *int32, weights *float64, n int)
TEXT ·addFlowsAVX2(SB), NOSPLIT, $0-56
	MOVQ         product+8(FP), DI
	MOVQ         x+16(FP), DX
	VBROADCASTSD here+24(FP), Y0
	MOVQ         others+32(FP), SI
	MOVQ         weights+40(FP), BX
	MOVQ         n+48(FP), CX
	VXORPD       Y14, Y14, Y14
	XORQ         AX, AX

edges:
	MOVL         (SI)(AX*4), R8
	MOVL         4(SI)(AX*4), R9
	MOVL         8(SI)(AX*4), R10
	MOVL         12(SI)(AX*4), R11
	PREFETCHT0   1024(SI)(AX*4)
	PREFETCHT0   1024(BX)(AX*8)
	VMOVSD       (DX)(R8*8), X1
	VMOVHPD      (DX)(R9*8), X1, X1
	VMOVSD       (DX)(R10*8), X2
	VMOVHPD      (DX)(R11*8), X2, X2
	VINSERTF128  $1, X2, Y1, Y1
	VSUBPD       Y0, Y1, Y1
	VMULPD       (BX)(AX*8), Y1, Y1 // the flows in
	VSUBPD       Y1, Y14, Y14
	VEXTRACTF128 $1, Y1, X3
	VUNPCKHPD    X1, X1, X2
	VUNPCKHPD    X3, X3, X4
	ADD_TO(X1, R8)
	ADD_TO(X2, R9)
	ADD_TO(X3, R10)
	ADD_TO(X4, R11)
	ADDQ         $4, AX
	CMPQ         AX, CX
	JLT          edges
	MOVQ         sums+0(FP), AX
	VMOVUPD      Y14, (AX)
	VZEROUPPER
	RET
